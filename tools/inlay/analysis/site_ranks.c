#include "analysis/site_ranks.h"

#include "base/keyed.h"
#include "base/memory.h"
#include "model/bottom_up_facts.h"
#include "model/nested.h"
#include "model/source.h"
#include "model/tree.h"

static bool is_own(const struct dialect *dialect, const char *name, struct source_place place)
{
    struct root_origin origin = {.entry.name = name, .source_file = place.file};
    return !dialect->root_owner || dialect->root_owner(&origin) != ROOT_OF_LIBRARY;
}

/* Release 1.1.0 recorded no profile counts, loops or costs, and no callee's id on a root. */
bool site_ranks_are_known(const inlay_table *table, const struct dialect *dialect)
{
    return dialect->works_bottom_up && fact_callee_id(table, inlay_node_child(table, INLAY_SCRIPT));
}

struct site_rank site_rank_of(const inlay_table *table, const struct dialect *dialect, inlay_node call)
{
    struct site_rank rank = {0};
    if (!site_ranks_are_known(table, dialect))
        return rank;
    inlay_entry entry = inlay_node_entry(table, call);
    const struct reason *reason = reason_find(dialect->reasons(), entry.reason);
    const char *caller = fact_text(table, call, FACT_WRITTEN_IN);
    if (!caller)
        caller = inlay_node_entry(table, inlay_node_parent(table, call)).name;
    rank.has_runs = fact_runs(table, call, &rank.runs);
    rank.has_body = !reason || reason->kind != REASON_NATIVE;
    rank.is_own = is_own(dialect, entry.name, source_of_definition(table, call)) &&
                  is_own(dialect, caller, source_of_call(table, call));
    fact_number(table, call, FACT_LOOP_DEPTH, &rank.loop_depth);
    rank.has_cost = fact_cost(table, call, &rank.cost, &rank.threshold);
    rank.is_cost_partial = fact_holds(table, call, FACT_COST_IS_PARTIAL);
    return rank;
}

/* ---- The loops of callers ---- */

/* No real chain of calls is longer, and the search must not overflow the stack. */
enum { MAX_CALLERS = 200 };

struct call_graph {
    const inlay_table *table;
    struct keyed *calls; /* those that the program makes, by their callees' ids */
    size_t count;
    uint32_t *loops; /* by node */
    bool *is_seen;
};

/* A root that is still being searched counts as having no loops around it, which cuts each cycle. */
static uint32_t loops_around(struct call_graph *graph, inlay_node root, int callers)
{
    uint64_t id = fact_callee_id(graph->table, root);
    if (graph->is_seen[root] || callers > MAX_CALLERS || !id)
        return graph->loops[root];
    graph->is_seen[root] = true;
    size_t first = keyed_find(graph->calls, graph->count, id);
    uint32_t most = 0;
    for (size_t at = first; at < graph->count && graph->calls[at].key == id; at++) {
        uint32_t own = 0;
        fact_number(graph->table, graph->calls[at].index, FACT_LOOP_DEPTH, &own);
        inlay_node caller = tree_root(graph->table, graph->calls[at].index);
        uint32_t all = caller == root ? 0 : own + loops_around(graph, caller, callers + 1);
        most = all > most ? all : most;
    }
    return graph->loops[root] = most;
}

uint32_t *site_ranks_outer_loops(const inlay_table *table)
{
    uint32_t nodes = inlay_table_sizes(table).nodes;
    struct call_graph graph = {.table = table, .loops = memory_zeroed(nodes, sizeof *graph.loops)};
    if (!dialect_of(table)->works_bottom_up)
        return graph.loops;
    graph.calls = memory_zeroed(nodes, sizeof *graph.calls);
    graph.is_seen = memory_zeroed(nodes, sizeof *graph.is_seen);
    uint8_t *fates = nested_root_fates(table);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        for (inlay_node call = root;
             fates[root] == ROOT_HAS_CODE && (call = tree_next(table, root, call, NULL));) {
            inlay_entry entry = inlay_node_entry(table, call);
            if (entry.flags & INLAY_FAILED)
                graph.calls[graph.count++] = (struct keyed){entry.method.id, call};
        }
    }
    keyed_sort(graph.calls, graph.count);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        if (fates[root] == ROOT_HAS_CODE)
            loops_around(&graph, root, 0);
    free(fates);
    free(graph.calls);
    free(graph.is_seen);
    return graph.loops;
}

/* ---- The order ---- */

/* From 1 for a cost at the threshold down to 0. A cost that was not counted to its end may be any. */
static double nearness(const struct site_rank *rank)
{
    bool is_known = rank->has_cost && !rank->is_cost_partial && rank->threshold > 0 && rank->cost > 0;
    return is_known ? (double)rank->threshold / rank->cost : 0;
}

int site_rank_compare(const struct site_rank *one, const struct site_rank *other)
{
    int order = compare_numbers(other->has_body, one->has_body);
    order = order ? order : compare_numbers(other->runs, one->runs);
    order = order ? order : compare_numbers(other->is_own, one->is_own);
    order = order ? order
                  : compare_numbers((uint64_t)other->loop_depth + other->outer_loops,
                                    (uint64_t)one->loop_depth + one->outer_loops);
    return order ? order : (nearness(other) > nearness(one)) - (nearness(other) < nearness(one));
}
