#include "compare/difference.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/decisions.h"
#include "model/tree.h"

int row_change(const struct row *row)
{
    if (row->depth == 0 || row->pair.kind == PAIR_REPEAT)
        return 0;
    return (int)row->inlined[NEW] - (int)row->inlined[OLD];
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

/* `edit` leaves the inside of a forced call to the JIT, and a recording of that run has no need to. */
static bool states_own_fallback(const struct difference *difference, uint32_t row, enum side side)
{
    inlay_entry entry = alignment_entry(&difference->scripts, row, side);
    return entry.unlisted_calls &&
           !(entry.unlisted_calls == INLAY_FALLBACK_HOST && decision_is_edited(&entry));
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

static bool add_size(int64_t *sum, const char *text)
{
    char *end = NULL;
    unsigned long long size = text ? strtoull(text, &end, 10) : 0;
    if (!text || end == text || *end || size > UINT32_MAX)
        return false;
    *sum += (int64_t)size;
    return true;
}

static struct changed_method measure(struct difference *difference, uint32_t root)
{
    const struct row *rows = difference->scripts.rows;
    const inlay_node *nodes = rows[root].pair.node;
    struct changed_method method = {.row = root, .paired = nodes[OLD] && nodes[NEW]};
    for (uint32_t row = rows[root].end - 1; row >= root; row--) {
        int change = row_change(&rows[row]);
        method.gained += change > 0;
        method.lost += change < 0;
        difference->by_guess += change && difference_follows_guess(difference, row);
        bool changes_fallback = difference_changes_fallback(difference, row);
        difference->fallbacks_differ |= changes_fallback;
        difference->shown[row] |= change || changes_fallback;
        difference->shown[rows[row].parent] |= difference->shown[row];
    }
    for (enum side side = OLD; side < SIDES && difference->shown[root]; side++) {
        const inlay_table *table = alignment_table(&difference->scripts, side);
        int64_t *size = &method.size[side];
        method.sized[side] =
            nodes[side] && add_size(size, inlay_node_value(table, nodes[side], INLAY_KEY_HOT_SIZE));
        if (method.sized[side])
            add_size(size, inlay_node_value(table, nodes[side], INLAY_KEY_COLD_SIZE));
    }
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

static void put_largest_first(struct difference *difference)
{
    const struct changed_method *methods = difference->methods;
    struct keyed *order = memory_zeroed(difference->count, sizeof *order);
    for (uint32_t i = 0; i < difference->count; i++)
        order[i] = (struct keyed){UINT32_MAX - methods[i].gained - methods[i].lost, i};
    keyed_sort(order, difference->count);
    for (size_t i = 0; i < difference->count; i++) {
        const struct changed_method *method = &methods[order[i].index];
        int64_t growth = method->sized[OLD] && method->sized[NEW] ? method->size[NEW] - method->size[OLD] : 0;
        order[i].key = method->paired ? (uint64_t)(INT64_MAX - llabs(growth)) : UINT64_MAX;
    }
    keyed_sort(order, difference->count);

    struct changed_method *sorted = memory_zeroed(difference->count, sizeof *sorted);
    for (size_t i = 0; i < difference->count; i++)
        sorted[i] = methods[order[i].index];
    free(order);
    free(difference->methods);
    difference->methods = sorted;
}

static bool same_pattern(const char *old, const char *new)
{
    return old && new ? strcmp(old, new) == 0 : old == new;
}

static bool same_rules(const inlay_table *old, const inlay_table *new)
{
    for (uint32_t i = 0;; i++) {
        inlay_rule one = inlay_table_rule(old, i);
        inlay_rule other = inlay_table_rule(new, i);
        if (!one.callee || !other.callee)
            return one.callee == other.callee;
        if (!same_pattern(one.callee, other.callee) || !same_pattern(one.root, other.root) ||
            one.verdict != other.verdict || one.has_offset != other.has_offset ||
            (one.has_offset && one.offset != other.offset))
            return false;
    }
}

struct difference difference_make(const inlay_table *old, const inlay_table *new,
                                  name_keys_function *name_keys)
{
    struct difference difference = {.scripts = alignment_make(old, new, name_keys, ALIGN_AS_REPLAYED),
                                    .rules_differ = !same_rules(old, new)};
    difference.fallbacks_differ =
        tree_method_fallback(old) != tree_method_fallback(new) ||
        difference_fallback(&difference, 0, OLD) != difference_fallback(&difference, 0, NEW);
    difference.shown = memory_zeroed(difference.scripts.count, sizeof *difference.shown);
    size_t capacity = 0;
    for (uint32_t root = 1; root < difference.scripts.count; root = difference.scripts.rows[root].end) {
        struct changed_method method = measure(&difference, root);
        count_method(&difference, &method);
        if (!difference.shown[root])
            continue;
        difference.methods = memory_grow(difference.methods, difference.count, &capacity, sizeof method);
        difference.methods[difference.count++] = method;
    }
    if (difference.count)
        put_largest_first(&difference);
    return difference;
}

void difference_free(struct difference *difference)
{
    alignment_free(&difference->scripts);
    free(difference->shown);
    free(difference->methods);
}
