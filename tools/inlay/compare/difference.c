#include "compare/difference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dialect.h"
#include "model/bottom_up_facts.h"
#include "model/compilations.h"
#include "model/decisions.h"
#include "model/rules/rules.h"
#include "model/tree.h"

int row_change(const struct row *row)
{
    if (row->depth == 0 || row->pair.kind == PAIR_REPEAT)
        return 0;
    return (int)row->inlined[NEW] - (int)row->inlined[OLD];
}

static bool is_chosen(const struct difference *difference, uint32_t row)
{
    return !difference->chosen || difference->chosen[row];
}

int difference_change(const struct difference *difference, uint32_t row)
{
    return is_chosen(difference, row) && !difference->skipped[row]
               ? row_change(&difference->scripts.rows[row])
               : 0;
}

static double side_share(const struct difference *difference, uint32_t root, enum side side)
{
    inlay_node node = difference->scripts.rows[root].pair.node[side];
    return node ? compilation_share(alignment_table(&difference->scripts, side), node) : 0;
}

double difference_share(const struct difference *difference, uint32_t row)
{
    while (difference->scripts.rows[row].depth)
        row = difference->scripts.rows[row].parent;
    double old = side_share(difference, row, OLD), new = side_share(difference, row, NEW);
    return old > new ? old : new;
}

const char *difference_reason(const struct difference *difference, uint32_t row, enum side side)
{
    const struct alignment *scripts = &difference->scripts;
    const struct row *call = &scripts->rows[row];
    const char *reason = alignment_entry(scripts, row, side).reason;
    if (reason)
        return reason;
    if (call->pair.node[side])
        return call->inlined[side] ? "inlined" : "not inlined";
    const struct row *parent = &scripts->rows[call->parent];
    if (!parent->depth && parent->pair.node[side] &&
        fact_holds(alignment_table(scripts, side), parent->pair.node[side], FACT_NOT_OPTIMISED))
        return "the method was not optimised";
    inlay_entry caller = alignment_entry(scripts, call->parent, side);
    return tree_refuses_unlisted_calls(alignment_table(scripts, side), &caller) ? "no such call"
                                                                                : "not listed";
}

const char *difference_cause(struct difference *difference, uint32_t row, enum side side)
{
    inlay_node node = difference->scripts.rows[row].pair.node[side];
    return node && alignment_entry(&difference->scripts, row, side).reason
               ? method_cause(&difference->scripts.scripts.side[side], node)
               : difference_reason(difference, row, side);
}

uint32_t difference_next(const struct difference *difference, uint32_t parent, uint32_t after)
{
    const struct row *rows = difference->scripts.rows;
    for (uint32_t row = after == parent ? parent + 1 : rows[after].end; row < rows[parent].end;
         row = rows[row].end)
        if (difference->shown[row])
            return row;
    return 0;
}

inlay_fallback difference_fallback(const struct difference *difference, uint32_t row, enum side side)
{
    inlay_entry entry = alignment_entry(&difference->scripts, row, side);
    return tree_call_fallback(alignment_table(&difference->scripts, side), &entry);
}

/* Whether the compiler, and no script, decided the calls in a row that the other side does not list. */
static bool shows_free_choice(const struct alignment *scripts, uint32_t at, enum side side)
{
    inlay_entry caller = alignment_entry(scripts, at, side);
    if (!caller.reason || caller.unlisted_calls || decision_is_edited(&caller))
        return false;
    for (uint32_t row = at + 1; row < scripts->rows[at].end; row = scripts->rows[row].end) {
        inlay_entry call = alignment_entry(scripts, row, side);
        if (!scripts->rows[row].pair.node[!side] && call.flags & INLAY_FAILED &&
            (!call.reason || decision_is_edited(&call) || strcmp(call.reason, INLAY_REASON_REJECTED) == 0))
            return false;
    }
    return true;
}

/* `edit` leaves the inside of a forced call to the compiler, which agrees with a recording of what it then
 * chose.
 */
static bool states_own_fallback(const struct difference *difference, uint32_t row, enum side side)
{
    inlay_entry entry = alignment_entry(&difference->scripts, row, side);
    bool is_from_edit = entry.unlisted_calls == INLAY_FALLBACK_HOST && decision_is_edited(&entry);
    return entry.unlisted_calls && !(is_from_edit && shows_free_choice(&difference->scripts, row, !side));
}

bool difference_changes_script_fallbacks(const struct difference *difference)
{
    const inlay_table *old = alignment_table(&difference->scripts, OLD);
    const inlay_table *new = alignment_table(&difference->scripts, NEW);
    return !tree_is_printout(old) && !tree_is_printout(new) &&
           (tree_method_fallback(old) != tree_method_fallback(new) ||
            difference_fallback(difference, 0, OLD) != difference_fallback(difference, 0, NEW));
}

bool difference_changes_fallback(const struct difference *difference, uint32_t row)
{
    const bool *inlined = difference->scripts.rows[row].inlined;
    return inlined[OLD] && inlined[NEW] &&
           (states_own_fallback(difference, row, OLD) || states_own_fallback(difference, row, NEW)) &&
           difference_fallback(difference, row, OLD) != difference_fallback(difference, row, NEW);
}

bool difference_changes_guess(const struct difference *difference, uint32_t at)
{
    const struct alignment *scripts = &difference->scripts;
    const struct row *row = &scripts->rows[at];
    const bool *reached = scripts->rows[row->parent].inlined;
    if (!row_change(row) || !reached[OLD] || !reached[NEW])
        return false;
    enum side inlining = row->inlined[NEW] ? NEW : OLD;
    return alignment_entry(scripts, at, inlining).flags & ~alignment_entry(scripts, at, !inlining).flags &
           INLAY_GUARDED;
}

bool difference_follows_guess(const struct difference *difference, uint32_t row)
{
    while (row && !difference_changes_guess(difference, row))
        row = difference->scripts.rows[row].parent;
    return row != 0;
}

static struct changed_method measure(struct difference *difference, uint32_t root)
{
    const struct row *rows = difference->scripts.rows;
    const inlay_node *nodes = rows[root].pair.node;
    struct changed_method method = {.row = root, .paired = nodes[OLD] && nodes[NEW]};
    for (uint32_t row = rows[root].end - 1; row >= root; row--) {
        int change = difference_change(difference, row);
        method.gained += change > 0;
        method.lost += change < 0;
        difference->by_guess += change && difference_follows_guess(difference, row);
        bool changes_fallback = is_chosen(difference, row) && difference_changes_fallback(difference, row);
        difference->fallbacks_differ |= changes_fallback;
        difference->shown[row] |= change || changes_fallback;
        difference->shown[rows[row].parent] |= difference->shown[row];
    }
    for (enum side side = OLD; side < SIDES && difference->shown[root]; side++) {
        const inlay_table *table = alignment_table(&difference->scripts, side);
        uint64_t size = 0;
        method.sized[side] = nodes[side] && compilation_size(table, nodes[side], &size);
        method.size[side] = (int64_t)size;
        method.share[side] = side_share(difference, root, side);
    }
    if (method.paired && difference->shown[root] && difference->scale.is_known)
        time_add_root(&method.time, &difference->scripts, root);
    return method;
}

static void count_method(struct difference *difference, const struct changed_method *method)
{
    const struct pair *pair = &difference->scripts.rows[method->row].pair;
    if (!method->paired) {
        enum side side = pair->node[NEW] ? NEW : OLD;
        difference->only[side] += pair->kind != PAIR_REPEAT;
        difference->only_inlines[side] += method->gained + method->lost;
        return;
    }
    difference->compared++;
    difference->changed += difference->shown[method->row];
    difference->gained += method->gained;
    difference->lost += method->lost;
    if (method->sized[OLD] && method->sized[NEW]) {
        difference->sized++;
        difference->size[OLD] += method->size[OLD];
        difference->size[NEW] += method->size[NEW];
    }
}

/* Each sort refines the next. */
static void sort_methods(struct difference *difference)
{
    const struct changed_method *methods = difference->methods;
    struct keyed *order = memory_zeroed(difference->count, sizeof *order);
    for (uint32_t i = 0; i < difference->count; i++)
        order[i] = (struct keyed){UINT32_MAX - methods[i].gained - methods[i].lost, i};
    keyed_sort(order, difference->count);
    for (size_t i = 0; i < difference->count; i++) {
        const struct changed_method *method = &methods[order[i].index];
        int64_t growth = method->sized[OLD] && method->sized[NEW] ? method->size[NEW] - method->size[OLD] : 0;
        order[i].key = (uint64_t)(INT64_MAX - llabs(growth));
    }
    keyed_sort(order, difference->count);
    for (size_t i = 0; i < difference->count; i++) {
        const struct changed_method *method = &methods[order[i].index];
        order[i].key = (uint32_t)((1 - difference_share(difference, method->row)) * UINT32_MAX);
    }
    keyed_sort(order, difference->count);
    for (size_t i = 0; i < difference->count; i++) {
        const struct changed_method *method = &methods[order[i].index];
        /* The weight is in seconds or samples, and this keeps its thousandths. */
        double weight = fmin(1e3 * time_change_weight(&difference->scale, &method->time), 1e18);
        order[i].key = method->paired ? INT64_MAX - (uint64_t)weight : UINT64_MAX;
    }
    keyed_sort(order, difference->count);

    struct changed_method *sorted = memory_zeroed(difference->count, sizeof *sorted);
    for (size_t i = 0; i < difference->count; i++)
        sorted[i] = methods[order[i].index];
    free(order);
    free(difference->methods);
    difference->methods = sorted;
}

static bool same_rules(const inlay_table *old, const inlay_table *new)
{
    for (uint32_t i = 0;; i++) {
        inlay_rule one = inlay_table_rule(old, i);
        inlay_rule other = inlay_table_rule(new, i);
        if (!one.callee || !rules_are_equal(&one, &other))
            return !one.callee && !other.callee;
    }
}

static bool is_tiered(const inlay_table *table)
{
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (inlay_node_entry(table, root).variant & (INLAY_VARIANT_TIER0 | INLAY_VARIANT_TIER1))
            return true;
    return false;
}

/*
 * Which methods a tiered run takes to tier 1 depends on timing, and it may run the others precompiled, with
 * no record. So its lack of a root is no change, unless such a run optimises that method at its first call.
 */
static void skip_unreached_tiers(struct difference *difference)
{
    const struct alignment *scripts = &difference->scripts;
    bool tiered[SIDES] = {is_tiered(alignment_table(scripts, OLD)), is_tiered(alignment_table(scripts, NEW))};
    for (uint32_t root = 1; root < scripts->count; root = scripts->rows[root].end) {
        const struct pair *pair = &scripts->rows[root].pair;
        enum side side = pair->node[NEW] ? NEW : OLD;
        bool takes_time = !tiered[side] || alignment_entry(scripts, root, side).variant & INLAY_VARIANT_TIER1;
        if (pair->node[!side] || !tiered[!side] || !takes_time || difference->skipped[root])
            continue;
        memset(difference->skipped + root, true, scripts->rows[root].end - root);
        difference->not_compared[side] += is_chosen(difference, root) && pair->kind != PAIR_REPEAT;
    }
}

static bool is_optimised_on(const struct alignment *scripts, uint32_t root, enum side side)
{
    inlay_node node = scripts->rows[root].pair.node[side];
    return node && compilation_is_optimised(alignment_table(scripts, side), node);
}

/* A method that neither run optimised has no decisions to compare. */
static void skip_unoptimised(struct difference *difference)
{
    const struct alignment *scripts = &difference->scripts;
    for (uint32_t root = 1; root < scripts->count; root = scripts->rows[root].end)
        if (!is_optimised_on(scripts, root, OLD) && !is_optimised_on(scripts, root, NEW))
            memset(difference->skipped + root, true, scripts->rows[root].end - root);
}

static void add_to_whole_size(struct difference *difference, uint32_t root)
{
    for (enum side side = OLD; side < SIDES; side++) {
        const inlay_table *table = alignment_table(&difference->scripts, side);
        inlay_node node = difference->scripts.rows[root].pair.node[side];
        uint64_t size = 0;
        if (node && fact_holds(table, node, FACT_KEPT) && compilation_size(table, node, &size))
            difference->whole_size[side] += (int64_t)size;
    }
}

/* Fills a difference that has only `scripts` and `chosen`. */
static void compare_rows(struct difference *difference)
{
    const struct alignment *scripts = &difference->scripts;
    const inlay_table *old = alignment_table(scripts, OLD), *new = alignment_table(scripts, NEW);
    difference->scale = time_scale_of(scripts);
    difference->rules_differ = !same_rules(old, new);
    difference->fallbacks_differ = difference_changes_script_fallbacks(difference);
    difference->shown = memory_zeroed(scripts->count, sizeof *difference->shown);
    difference->skipped = memory_zeroed(scripts->count, sizeof *difference->skipped);
    if (scripts->scripts.only_final) {
        skip_unoptimised(difference);
        skip_unreached_tiers(difference);
    }
    size_t capacity = 0;
    for (uint32_t root = 1; root < scripts->count; root = scripts->rows[root].end) {
        if (!is_chosen(difference, root) || difference->skipped[root])
            continue;
        struct changed_method method = measure(difference, root);
        count_method(difference, &method);
        add_to_whole_size(difference, root);
        if (!difference->shown[root])
            continue;
        difference->methods = memory_grow(difference->methods, difference->count, &capacity, sizeof method);
        difference->methods[difference->count++] = method;
    }
    if (difference->count)
        sort_methods(difference);
}

struct difference difference_make(const inlay_table *old, const inlay_table *new,
                                  name_keys_function *name_keys)
{
    struct difference difference = {.scripts = alignment_make(old, new, name_keys, ALIGN_AS_REPLAYED)};
    compare_rows(&difference);
    return difference;
}

/* Returns NULL if a pattern matches nothing. */
static bool *choose_rows(struct alignment *scripts, const struct filter *filter, struct notes *notes)
{
    struct selection selections[SIDES];
    if (!filter_select(filter, scripts->scripts.side, SIDES, selections, notes))
        return NULL;
    bool *chosen = memory_zeroed(scripts->count, sizeof *chosen);
    for (enum side side = OLD; side < SIDES; side++) {
        for (uint32_t row = 1; row < scripts->count; row++) {
            inlay_node node = scripts->rows[row].pair.node[side];
            chosen[row] |= node && selections[side].chosen[node];
        }
        selection_free(&selections[side]);
    }
    return chosen;
}

bool difference_make_filtered(struct difference *difference, const inlay_table *old, const inlay_table *new,
                              name_keys_function *name_keys, const struct filter *filter, struct notes *notes)
{
    enum alignment_mode mode = filter->only_final ? ALIGN_FINAL_CODE : ALIGN_AS_REPLAYED;
    *difference = (struct difference){.scripts = alignment_make(old, new, name_keys, mode)};
    /* The alignment has left out the earlier compilations already. */
    struct filter others = *filter;
    others.only_final = false;
    if (!filter_is_empty(&others)) {
        difference->chosen = choose_rows(&difference->scripts, &others, notes);
        if (!difference->chosen) {
            difference_free(difference);
            return false;
        }
    }
    compare_rows(difference);
    return true;
}

const char *difference_release(struct strings *strings, const struct difference *difference, enum side side)
{
    const inlay_table *table = alignment_table(&difference->scripts, side);
    return table && dialect_of(table)->release ? dialect_of(table)->release(strings, table) : NULL;
}

bool difference_changes_release(const struct difference *difference)
{
    LOCAL_STRINGS(strings);
    const char *old = difference_release(strings, difference, OLD),
               *new = difference_release(strings, difference, NEW);
    return old && new &&strcmp(old, new) != 0;
}

bool difference_compared_nothing(const struct difference *difference)
{
    const struct alignment *scripts = &difference->scripts;
    return !difference->compared && (inlay_node_child(alignment_table(scripts, OLD), INLAY_SCRIPT) ||
                                     inlay_node_child(alignment_table(scripts, NEW), INLAY_SCRIPT));
}

void difference_free(struct difference *difference)
{
    alignment_free(&difference->scripts);
    free(difference->chosen);
    free(difference->skipped);
    free(difference->shown);
    free(difference->methods);
}
