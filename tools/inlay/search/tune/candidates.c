#include "search/tune/candidates.h"

#include "analysis/refusals.h"
#include "base/keyed.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/builder.h"
#include "model/compilations.h"
#include "model/exact_patterns.h"
#include "model/rules.h"

/* Compilers inline a callee this small wherever they can, with good reason. */
enum { TINY_IL_SIZE = 16 };

/* The part of a run's samples that a callee must have to be forced, and a root to have an inline vetoed. */
static const double least_callee_share = 0.001, least_root_share = 0.01;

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

/* ---- Forces ---- */

/*
 * A root that ran out of something is cured at the inline that used it up. Forcing that one exempts the
 * forced calls below it from the budget.
 */
static void add_cures(struct candidates *candidates, struct pattern_maker *patterns,
                      const struct refusal *refusal)
{
    const struct cause *cause = &refusal->cause;
    if (cause->consumer_count)
        add_method(candidates, patterns, cause->consumers[0].example,
                   cause->kind == REASON_BUDGET ? INLAY_INLINE : INLAY_NOINLINE);
    if (cause->force == FORCE_HELPS || cause->force == FORCE_MAY_HELP)
        add_method(candidates, patterns, refusal->sites->call, INLAY_INLINE);
}

static void add_forces(struct candidates *candidates, struct pattern_maker *patterns,
                       const struct reason_table *reasons, size_t end)
{
    struct refusal_list refusals = refusals_find(patterns->script, reasons, NULL);
    for (size_t i = 0; i < refusals.count && candidates->count < end; i++)
        if (heat_share(&refusals.heat, refusals.items[i].samples) >= least_callee_share)
            add_cures(candidates, patterns, &refusals.items[i]);
    refusals_free(&refusals);
}

/* ---- Vetoes ---- */

/* An inline weighs its body, with all that is inlined below it, times the samples of its root. */
struct weighted_calls {
    struct keyed *calls; /* nodes, under their callees */
    uint64_t *weights;   /* by node */
    size_t count, capacity;
};

static uint64_t weigh_inlines(struct weighted_calls *weighed, const inlay_table *table, inlay_node parent,
                              uint64_t samples)
{
    uint64_t total = 0;
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry call = inlay_node_entry(table, node);
        if (call.flags & INLAY_FAILED)
            continue;
        total += weighed->weights[node] =
            call.il_size * samples + weigh_inlines(weighed, table, node, samples);
        if (call.il_size <= TINY_IL_SIZE)
            continue;
        weighed->calls =
            memory_grow(weighed->calls, weighed->count, &weighed->capacity, sizeof *weighed->calls);
        weighed->calls[weighed->count++] = (struct keyed){method_key(call.method), node};
    }
    return total;
}

/* Leaves one call for each callee, the heaviest callee first. */
static void rank_callees(struct weighted_calls *weighed)
{
    size_t callees = 0;
    keyed_sort(weighed->calls, weighed->count);
    for (size_t start = 0, run; start < weighed->count; start += run) {
        run = keyed_run(weighed->calls + start, weighed->count - start);
        struct keyed callee = {UINT64_MAX, weighed->calls[start].index};
        for (size_t i = start; i < start + run; i++)
            callee.key -= weighed->weights[weighed->calls[i].index];
        weighed->calls[callees++] = callee;
    }
    weighed->count = callees;
    keyed_sort(weighed->calls, weighed->count);
}

static void add_vetoes(struct candidates *candidates, struct pattern_maker *patterns, size_t end)
{
    const inlay_table *table = patterns->script->table;
    struct weighted_calls weighed = {.weights =
                                         memory_zeroed(inlay_table_sizes(table).nodes, sizeof(uint64_t))};
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (compilation_share(table, root) >= least_root_share)
            weigh_inlines(&weighed, table, root, compilation_samples(table, root));
    if (weighed.count)
        rank_callees(&weighed);
    for (size_t i = 0; i < weighed.count && candidates->count < end; i++)
        add_method(candidates, patterns, weighed.calls[i].index, INLAY_NOINLINE);
    free(weighed.calls);
    free(weighed.weights);
}

void candidates_add_hot(struct candidates *candidates, const inlay_table *recording,
                        const struct reason_table *reasons, size_t forces, size_t vetoes)
{
    struct method_index script = {.table = recording};
    struct pattern_maker patterns = {.script = &script};
    size_t end = candidates->count + forces + vetoes;
    add_forces(candidates, &patterns, reasons, end - vetoes);
    size_t most = candidates->count + 2 * vetoes;
    add_vetoes(candidates, &patterns, most < end ? most : end);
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
