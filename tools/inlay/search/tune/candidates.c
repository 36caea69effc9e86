#include "search/tune/candidates.h"

#include "analysis/findings/findings.h"
#include "analysis/refusals.h"
#include "dialects/dialect.h"
#include "model/builder.h"
#include "model/facts.h"
#include "model/names/exact_patterns.h"
#include "model/rules/rule_matches.h"
#include "model/rules/rules.h"
#include "model/tree.h"
#include "search/tune/vetoes.h"

/* The part of a run's samples that a callee must have to be forced without a finding. */
static const double least_callee_share = 0.001;

bool candidates_add(struct candidates *candidates, const inlay_rule *rule)
{
    for (size_t i = 0; i < candidates->count; i++)
        if (rules_select_alike(&candidates->rules[i], rule))
            return true;
    if (candidates->count == MAX_TUNED_RULES)
        return false;
    candidates->rules[candidates->count++] = rule_copy(rule);
    return true;
}

/* A token would not survive a rebuild. */
static void add_method(struct candidates *candidates, struct pattern_maker *patterns, inlay_node node,
                       uint32_t verdict)
{
    struct exact_pattern pattern = exact_pattern(patterns, node, SCOPE_SOURCE, WITH_NAMESPACE);
    if (pattern.text && !pattern.is_token)
        candidates_add(candidates, &(inlay_rule){.callee = pattern.text, .verdict = verdict});
}

/* The first call in a finding's root that a rule of it selects, or INLAY_NONE. */
static inlay_node selected_call(struct method_index *script, inlay_node root, const inlay_rule *rule)
{
    inlay_node node = tree_next(script->table, root, root, NULL);
    while (node && !rule_selects(script, node, rule))
        node = tree_next(script->table, root, node, NULL);
    return node;
}

/*
 * An attribute applies at every call, so that is how a method of the user's is tried. A library's method
 * has callers that the finding says nothing of, so its rule stays as narrow as it is.
 */
static void add_cure(struct candidates *candidates, struct pattern_maker *patterns, inlay_node root,
                     const inlay_rule *rule)
{
    const inlay_table *table = patterns->script->table;
    inlay_node call = selected_call(patterns->script, root, rule);
    if (!call)
        return;
    if (dialect_is_library(dialect_of(table), node_assembly(table, call)) &&
        !exact_pattern(patterns, root, SCOPE_ROOT, WITH_NAMESPACE).is_token)
        candidates_add(candidates, rule);
    else
        add_method(candidates, patterns, call, rule->verdict);
}

static void add_cures(struct candidates *candidates, struct pattern_maker *patterns, size_t end)
{
    struct findings findings = findings_find(patterns->script, NULL);
    for (const struct finding *finding = findings.items;
         finding < findings.items + findings.count && candidates->count < end; finding++)
        for (size_t i = 0; i < finding->rule_count; i++)
            add_cure(candidates, patterns, finding->root, &finding->rules[i]);
    findings_free(&findings);
}

static bool can_be_forced(const struct refusal *refusal)
{
    return refusal->cause.force == FORCE_HELPS || refusal->cause.force == FORCE_MAY_HELP;
}

/* An inline can gain by what it shows the optimiser, of which a recording has no evidence. */
static void add_forces(struct candidates *candidates, struct pattern_maker *patterns, size_t end)
{
    struct method_index *script = patterns->script;
    struct refusal_list refusals = refusals_find(script, dialect_of(script->table)->reasons(), NULL);
    for (size_t i = 0; i < refusals.count && candidates->count < end; i++) {
        const struct refusal *refusal = &refusals.items[i];
        if (heat_share(&refusals.heat, refusal->samples) >= least_callee_share && can_be_forced(refusal))
            add_method(candidates, patterns, refusal->sites->call, INLAY_INLINE);
    }
    refusals_free(&refusals);
}

static void add_vetoes(struct candidates *candidates, struct pattern_maker *patterns, size_t most, size_t end)
{
    inlay_node inlines[MAX_TUNED_RULES];
    size_t count =
        vetoes_find(patterns->script->table, inlines, most < MAX_TUNED_RULES ? most : MAX_TUNED_RULES);
    for (size_t i = 0; i < count && candidates->count < end; i++)
        add_method(candidates, patterns, inlines[i], INLAY_NOINLINE);
}

void candidates_add_hot(struct candidates *candidates, const inlay_table *recording, size_t cures,
                        size_t vetoes)
{
    struct method_index script = {.table = recording};
    struct pattern_maker patterns = {.script = &script};
    size_t end = candidates->count + cures + vetoes;
    add_cures(candidates, &patterns, end - vetoes);
    add_forces(candidates, &patterns, end - vetoes);
    add_vetoes(candidates, &patterns, 2 * vetoes, end);
    pattern_maker_free(&patterns);
    method_index_free(&script);
}

void candidates_add_unsampled(struct candidates *candidates, const inlay_table *recording, size_t count)
{
    struct method_index script = {.table = recording};
    struct pattern_maker patterns = {.script = &script};
    const struct dialect *dialect = dialect_of(recording);
    struct refusal_list refusals = refusals_find(&script, dialect->reasons(), NULL);
    size_t end = candidates->count + count;
    for (size_t i = 0; i < refusals.count && candidates->count < end; i++) {
        inlay_node call = refusals.items[i].sites->call;
        if (can_be_forced(&refusals.items[i]) && !dialect_is_library(dialect, node_assembly(recording, call)))
            add_method(candidates, &patterns, call, INLAY_INLINE);
    }
    refusals_free(&refusals);
    pattern_maker_free(&patterns);
    method_index_free(&script);
}

inlay_table *candidates_script(const struct candidates *candidates, rule_set chosen,
                               const inlay_table *baseline, inlay_error *error)
{
    inlay_rule rules[MAX_TUNED_RULES];
    size_t count = 0;
    for (size_t i = 0; i < candidates->count; i++)
        if (chosen & rule_bit(i))
            rules[count++] = candidates->rules[i];
    return table_with_rules(baseline, rules, count, error);
}

void candidates_free(struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->count; i++)
        rule_free(&candidates->rules[i]);
}
