/* A call that was refused for too many locals. They may be the callee's, the root's own, or its inlines'. */
#include <inttypes.h>

#include "base/memory.h"
#include "dialects/dotnet/diagnoses/diagnoses.h"

static void blame_callee(struct examination *exam, struct finding finding)
{
    inlay_node compiled = run_root_of(&exam->run, finding.node);
    uint32_t locals = run_number(&exam->run, compiled ? compiled : finding.node, FACT_LOCALS);
    fact_number(exam->table, finding.node, FACT_LOCALS, &locals);
    const char *callee = brief_method(exam, finding.node);
    finding.title = strings_format(exam->texts, "%s itself has too many locals to be inlined", callee);
    finding.evidence = strings_format(
        exam->texts, "%sThe JIT inlines no method with more than %" PRIu32 ", whatever its caller.",
        locals ? strings_format(exam->texts, "It declares %" PRIu32 ". ", locals) : "",
        exam->dialect->reasons()->limits_of(exam->table).most_callee_locals);
    finding.cure =
        strings_format(exam->texts, "Split %s into methods with fewer locals, and mark them with %s.", callee,
                       exam->dialect->force_attribute);
    if (run_is_users(&exam->run, finding.node))
        examination_report(exam, subject_method(exam, finding.node), finding);
}

static void blame_root(struct examination *exam, struct finding finding, const struct hot_call *hot)
{
    const char *root = brief_method(exam, hot->root);
    uint32_t own = run_number(&exam->run, hot->root, FACT_LOCALS);
    uint32_t inlined = run_number(&exam->run, hot->root, FACT_INLINED_LOCALS);
    bool is_own = own >= inlined || !hot->cause.consumer_count;
    finding.title = strings_format(exam->texts, "%s has too many locals%s, so the JIT stopped inlining", root,
                                   is_own ? " by itself" : " with its inlines");
    finding.evidence = strings_format(
        exam->texts, "It declares %" PRIu32 ", and its inlines bring %" PRIu32 ". So %s remains a call.", own,
        inlined, brief_method(exam, hot->call));
    if (is_own) {
        finding.cure =
            strings_format(exam->texts, "Split %s, so that its hot part is a method of its own.", root);
    } else {
        finding.cure = strings_format(exam->texts, "%s It is the largest inline, and is then compiled alone.",
                                      cure_by_veto(exam, hot->cause.consumers->example));
        finding_veto(exam, &finding, hot->cause.consumers->example);
    }
    if (!is_own || run_is_users(&exam->run, hot->root))
        examination_report(exam, subject_method(exam, hot->root), finding);
}

void diagnose_many_locals(struct examination *exam)
{
    const struct cause **by_root =
        memory_zeroed(inlay_table_sizes(exam->table).nodes, sizeof(const struct cause *));
    for (struct hot_call *hot = exam->calls; hot < exam->calls + exam->call_count; hot++) {
        if (hot->is_explained || hot->cause.kind != REASON_TOO_MANY_LOCALS)
            continue;
        hot->is_explained = true;
        struct finding finding = {.node = hot->call, .share = hot->samples, .gain = hot->saving};
        uint32_t locals = 0;
        if (hot->cause.has_too_many_own_locals) {
            blame_callee(exam, finding);
        } else if (fact_number(exam->table, hot->root, FACT_LOCALS, &locals)) {
            cause_find_consumers(&hot->cause, exam->table, hot->root, &by_root[hot->root]);
            blame_root(exam, finding, hot);
        }
    }
    free(by_root);
}
