#include "report/page/forest.h"

#include "base/memory.h"
#include "model/facts.h"
#include "model/tree.h"

static struct page_forest empty_forest(struct method_index *script)
{
    uint32_t count = inlay_table_sizes(script->table).nodes;
    return (struct page_forest){.script = script,
                                .counted = memory_zeroed(count, sizeof(bool)),
                                .place_of_node = memory_zeroed(count, sizeof(uint32_t)),
                                .place_of_miss = memory_zeroed(count, sizeof(uint32_t))};
}

static uint32_t push(struct page_forest *forest, struct page_node node)
{
    forest->nodes = memory_grow(forest->nodes, forest->count, &forest->capacity, sizeof node);
    forest->nodes[forest->count] = node;
    return (uint32_t)forest->count++;
}

/* The compiler reports no call for the targets that a guess missed, but the samples show the hottest. */
static void push_missed_target(struct page_forest *forest, struct page_node guess)
{
    const inlay_table *table = guess.script->table;
    if (!guess.is_counted || !guess.depth || !(inlay_node_entry(table, guess.node).flags & INLAY_GUARDED))
        return;
    struct page_node miss = {guess.script, guess.node, .depth = guess.depth, .parent = guess.parent,
                             .missed_target = fact_text(table, guess.node, FACT_MISSED_TARGET)};
    if (miss.missed_target)
        forest->place_of_miss[guess.node] = push(forest, miss);
}

/* Ends the last node and those above it, from this depth down. Returns the place of the one above them. */
static uint32_t close_nodes(struct page_forest *forest, uint32_t depth)
{
    uint32_t open = forest->count ? (uint32_t)forest->count - 1 : NO_PLACE;
    for (; open != NO_PLACE && forest->nodes[open].depth >= depth; open = forest->nodes[open].parent)
        push_missed_target(forest, forest->nodes[open]);
    return open;
}

static uint32_t append(struct page_forest *forest, struct page_node node, bool is_chosen)
{
    node.parent = close_nodes(forest, node.depth);
    node.is_counted = is_chosen && !forest_is_old(forest, &node) && !forest->counted[node.node];
    if (node.is_counted) {
        forest->counted[node.node] = true;
        forest->place_of_node[node.node] = (uint32_t)forest->count;
    }
    return push(forest, node);
}

struct page_forest forest_of_selection(struct method_index *script, const struct selection *selection)
{
    struct page_forest forest = empty_forest(script);
    uint32_t level = 0;
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(script->table, INLAY_SCRIPT, node, &level));)
        if (selection->shown[node])
            append(&forest, (struct page_node){.script = script, .node = node, .depth = level - 1},
                   selection->chosen[node]);
    close_nodes(&forest, 0);
    return forest;
}

/* By row: it passes the filters, or leads to a call that does. The caller frees the array. */
static bool *rows_to_show(const struct difference *difference)
{
    const struct alignment *scripts = &difference->scripts;
    bool *shown = memory_zeroed(scripts->count, sizeof *shown);
    for (uint32_t row = scripts->count - 1; row > 0; row--) {
        shown[row] |= !difference->chosen || difference->chosen[row];
        shown[scripts->rows[row].parent] |= shown[row];
    }
    return shown;
}

/* The calls in a repeat, or below a refusal, have no rows, but they belong to the new script's counts. */
static void append_unpaired_calls(struct page_forest *forest, struct page_node top)
{
    uint32_t depth = top.depth;
    for (inlay_node node = top.node; (node = tree_next(top.script->table, top.node, node, &depth));)
        append(forest, (struct page_node){.script = top.script, .node = node, .depth = depth}, true);
}

static void append_row(struct page_forest *forest, uint32_t at)
{
    struct difference *difference = forest->difference;
    const struct row *row = &difference->scripts.rows[at];
    enum side side = row->pair.node[NEW] ? NEW : OLD;
    struct page_node node = {.script = &difference->scripts.scripts.side[side],
                             .node = row->pair.node[side],
                             .row = at,
                             .depth = row->depth};
    forest->place_of_row[at] = append(forest, node, !difference->chosen || difference->chosen[at]);
    if (side == NEW && row->end == at + 1 && !difference->chosen)
        append_unpaired_calls(forest, node);
}

struct page_forest forest_of_difference(struct difference *difference)
{
    struct page_forest forest = empty_forest(&difference->scripts.scripts.side[NEW]);
    forest.difference = difference;
    forest.place_of_row = memory_zeroed(difference->scripts.count, sizeof *forest.place_of_row);
    bool *shown = rows_to_show(difference);
    for (uint32_t row = 1; row < difference->scripts.count; row++)
        if (shown[row])
            append_row(&forest, row);
    close_nodes(&forest, 0);
    free(shown);
    return forest;
}

void forest_free(struct page_forest *forest)
{
    free(forest->nodes);
    free(forest->counted);
    free(forest->place_of_node);
    free(forest->place_of_miss);
    free(forest->place_of_row);
}

struct source_place forest_source(const struct page_node *node)
{
    const inlay_table *table = node->script->table;
    return node->depth ? source_of_call(table, node->node) : source_of_definition(table, node->node);
}
