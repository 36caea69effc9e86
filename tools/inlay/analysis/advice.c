#include "analysis/advice.h"

#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/facts.h"

static const char *pattern_for(struct pattern_maker *patterns, inlay_node node, enum pattern_scope scope)
{
    return exact_pattern(patterns, node, scope, WITH_NAMESPACE).text;
}

/* Whether the usual cure is an edit of a callee that belongs to the runtime's libraries. */
static bool needs_edit_of_library(const inlay_table *table, const struct refusal *refusal)
{
    const struct dialect *dialect = dialect_of(table);
    if (!dialect_is_library(dialect, node_assembly(table, refusal->sites->call)))
        return false;
    enum reason_kind kind = refusal->cause.kind;
    return (kind == REASON_TOO_LARGE && refusal->cause.known != dialect->reasons()->too_large_for_site) ||
           kind == REASON_UNPROFITABLE || kind == REASON_TOO_MANY_BLOCKS || kind == REASON_NOINLINE ||
           kind == REASON_EXCEPTION_HANDLING;
}

const char *advice_change(const inlay_table *table, const struct refusal *refusal)
{
    if (refusal->is_long_running)
        return "Inlining would save little, because the time is in the callee's own loops.";
    if (needs_edit_of_library(table, refusal))
        return dialect_of(table)->advice.for_library_callee;
    uint32_t modifiers = fact_modifiers(table, refusal->sites->call);
    if (refusal->cause.kind == REASON_EXCEPTION_HANDLING && modifiers & (MODIFIER_ASYNC | MODIFIER_ITERATOR))
        return modifiers & MODIFIER_ASYNC ? dialect_of(table)->advice.for_async_body
                                          : dialect_of(table)->advice.for_iterator_body;
    return refusal->cause.known ? refusal->cause.known->cure : NULL;
}

static bool is_in_one_method(struct pattern_maker *patterns, const struct refusal *refusal)
{
    uint64_t first = exact_pattern_key(patterns, refusal->sites->root, SCOPE_ROOT);
    for (size_t i = 1; i < refusal->site_count; i++)
        if (exact_pattern_key(patterns, refusal->sites[i].root, SCOPE_ROOT) != first)
            return false;
    return true;
}

struct advice advice_for(struct pattern_maker *patterns, const struct refusal *refusal, bool is_filtered)
{
    struct advice advice = {.change = advice_change(patterns->script->table, refusal)};
    if (refusal->is_long_running)
        return advice;
    const struct cause *cause = &refusal->cause;
    if (cause->kind == REASON_BUDGET && cause->consumer_count) {
        /* Compiled alone, the largest inline gets a budget of its own. */
        advice.verdict = INLAY_NOINLINE;
        advice.callee = pattern_for(patterns, cause->consumers[0].example, SCOPE_INSTANTIATION);
        advice.root = pattern_for(patterns, refusal->sites->root, SCOPE_ROOT);
    } else if (cause->force == FORCE_HELPS || cause->force == FORCE_MAY_HELP) {
        advice.verdict = INLAY_INLINE;
        advice.callee = pattern_for(patterns, refusal->sites->call, SCOPE_INSTANTIATION);
        if (is_filtered && is_in_one_method(patterns, refusal))
            advice.root = pattern_for(patterns, refusal->sites->root, SCOPE_ROOT);
    }
    return advice;
}
