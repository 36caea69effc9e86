#include "analysis/advice.h"

#include <string.h>

#include "analysis/forces.h"
#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/tree.h"

static const char *pattern_for(struct pattern_maker *patterns, inlay_node node, enum pattern_scope scope)
{
    return exact_pattern(patterns, node, scope, WITH_NAMESPACE).text;
}

inlay_rule force_of_callee(struct pattern_maker *patterns, inlay_node call)
{
    return (inlay_rule){.verdict = INLAY_INLINE, .callee = pattern_for(patterns, call, SCOPE_SOURCE)};
}

inlay_rule veto_in_root(struct pattern_maker *patterns, inlay_node inlined)
{
    const char *root = pattern_for(patterns, tree_root(patterns->script->table, inlined), SCOPE_ROOT);
    return (inlay_rule){.verdict = INLAY_NOINLINE,
                        .callee = root ? pattern_for(patterns, inlined, SCOPE_SOURCE) : NULL,
                        .root = root};
}

/* ---- The budget ---- */

/* For a forced call: the inline whose veto lets its whole chain of forces in, or else its parent. */
static inlay_node veto_for_forced_call(struct method_index *script, inlay_node call)
{
    const inlay_table *table = script->table;
    inlay_node root = tree_root(table, call), parent = inlay_node_parent(table, call), above = call;
    uint32_t largest = 0;
    for (; above != root && method_traits(script, above).has_force_attribute;
         above = inlay_node_parent(table, above))
        if (method_il_size(script, above) > largest)
            largest = method_il_size(script, above);
    const struct reason_table *reasons = dialect_of(table)->reasons();
    if (above == root || !reasons->limits_of)
        return parent;
    struct inline_limits limits = reasons->limits_of(table);
    return fits_whole_budget(&limits, method_il_size(script, above), largest) ? above : parent;
}

struct budget_cure budget_cure_for(struct method_index *script, inlay_node call, const struct cause *cause,
                                   bool has_sibling)
{
    const inlay_table *table = script->table;
    inlay_node parent = inlay_node_parent(table, call);
    inlay_node forced = method_traits(script, call).has_force_attribute ? INLAY_NONE : call;
    if (parent == tree_root(table, call))
        return (struct budget_cure){.forced = cause->force == FORCE_HELPS ? forced : INLAY_NONE};
    /* The veto adds one call, of the parent, so it pays only if that saves several. */
    if ((!has_sibling && !fact_holds(table, call, FACT_IN_LOOP)) || fact_text(table, call, FACT_OBSTACLE))
        return (struct budget_cure){0};
    return (struct budget_cure){forced ? parent : veto_for_forced_call(script, call), forced};
}

/* It starts after the call, so that asking for each of a parent's calls takes linear time in all. */
static bool has_sibling_with_same_reason(const inlay_table *table, inlay_node call)
{
    const char *reason = inlay_node_entry(table, call).reason;
    inlay_node first = inlay_node_child(table, inlay_node_parent(table, call));
    for (inlay_node other = call; reason;) {
        other = inlay_node_next(table, other);
        other = other ? other : first;
        const char *its_reason = inlay_node_entry(table, other).reason;
        if (its_reason && strcmp(its_reason, reason) == 0)
            return other != call;
    }
    return false;
}

static void add_rule(struct advice *advice, inlay_rule rule)
{
    if (rule.callee)
        advice->rules[advice->rule_count++] = rule;
}

static void add_rules_for_budget(struct advice *advice, struct pattern_maker *patterns,
                                 const struct refusal *refusal)
{
    inlay_node call = refusal->sites->call;
    struct budget_cure cure = budget_cure_for(patterns->script, call, &refusal->cause,
                                              has_sibling_with_same_reason(patterns->script->table, call));
    if (cure.vetoed)
        add_rule(advice, veto_in_root(patterns, cure.vetoed));
    /* Without its veto, the force of a nested call is not exempt from the budget. */
    if (cure.forced && (!cure.vetoed || advice->rule_count))
        add_rule(advice, force_of_callee(patterns, cure.forced));
}

/* ---- Any refusal ---- */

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
    if (cause->kind == REASON_BUDGET) {
        add_rules_for_budget(&advice, patterns, refusal);
    } else if (cause->force == FORCE_HELPS || cause->force == FORCE_MAY_HELP) {
        inlay_rule force = {.verdict = INLAY_INLINE,
                            .callee = pattern_for(patterns, refusal->sites->call, SCOPE_INSTANTIATION)};
        if (is_filtered && is_in_one_method(patterns, refusal))
            force.root = pattern_for(patterns, refusal->sites->root, SCOPE_ROOT);
        add_rule(&advice, force);
    }
    return advice;
}
