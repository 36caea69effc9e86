#include "judge.h"

#include <cstdlib>
#include <cstring>

#include "terms.h"

namespace
{

/*
 * LLVM looks at a function again after it has simplified it, and may inline a call only then. To inline that
 * call any sooner would give other code.
 */
bool is_too_soon(const Decision &decision, inlay_context listed)
{
    if (listed.verdict != INLAY_INLINE)
        return false;
    const char *visit = inlay_node_value(inlay_context_table(listed), inlay_context_node(listed), KEY_VISIT);
    return visit && decision.visits < strtoul(visit, nullptr, 10);
}

/* The commonest entry that is no inline. It is no veto either, and LLVM need not be asked again to see that.
 */
bool is_recorded_as_costly(inlay_context listed)
{
    if (listed.verdict != INLAY_NOINLINE)
        return false;
    const char *reason = inlay_node_entry(inlay_context_table(listed), inlay_context_node(listed)).reason;
    return reason && strcmp(reason, LLVM_REASON_COSTLY) == 0;
}

bool is_scripted(const inlay_outcome &wanted)
{
    return wanted.source == INLAY_BY_TREE || wanted.source == INLAY_BY_RULE;
}

/* In both of these, LLVM's own reason tells the command that the script made no difference. */

Ruling force(const Decision &decision, const inlay_outcome &wanted, Opinions &llvm)
{
    if (is_too_soon(decision, wanted.context))
        return {false, LLVM_REASON_NO_REVISIT};
    if (wanted.source != INLAY_BY_TREE) {
        Ruling own = llvm.is_profitable();
        if (own.inlines)
            return own;
    }
    Ruling possible = llvm.is_possible();
    return possible.inlines ? Ruling{true, INLAY_REASON_ACCEPTED} : possible;
}

Ruling refuse(const Decision &decision, const inlay_outcome &wanted, Legacy &legacy, Opinions &llvm)
{
    if (is_recorded_as_costly(wanted.context))
        return {false, LLVM_REASON_COSTLY};
    Ruling own = llvm.is_profitable();
    if (!own.inlines)
        return own;
    bool is_inherited = legacy == Legacy::vetoed && !is_scripted(wanted) && decision.parent;
    legacy = Legacy::vetoed;
    return {false, is_inherited ? LLVM_REASON_INHERITED : INLAY_REASON_REJECTED};
}

} // namespace

Ruling judge(const Decision &decision, Legacy &legacy, Opinions &llvm)
{
    inlay_outcome wanted = inlay_attempt_outcome(&decision.attempt);
    if (decision.insistence == Insistence::beats_script ||
        (decision.insistence == Insistence::beats_fallback && !is_scripted(wanted) &&
         legacy != Legacy::vetoed))
        return llvm.is_profitable();
    if (is_scripted(wanted)) {
        if (legacy != Legacy::vetoed || wanted.verdict == INLAY_INLINE)
            legacy = Legacy::none;
    } else if (legacy == Legacy::vetoed) {
        wanted.verdict = INLAY_NOINLINE;
    } else if (wanted.verdict == INLAY_UNLISTED ||
               (legacy == Legacy::left_to_llvm && wanted.verdict == INLAY_NOINLINE)) {
        legacy = Legacy::left_to_llvm;
        return llvm.is_profitable();
    }
    return wanted.verdict == INLAY_INLINE ? force(decision, wanted, llvm)
                                          : refuse(decision, wanted, legacy, llvm);
}
