#include "analysis/forces.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "model/facts.h"
#include "model/tree.h"

/* More forced code than this can use up a root's locals by itself. */
enum { SAFE_FORCED_IL_SIZE = 1000 };

/* What the compiler has done in a root when it comes to a call. It inlines in the order of the tree. */
struct call_history {
    int64_t spent;           /* of the budget, if no inline had dead code */
    uint32_t earlier_forces; /* the refused calls of the same callee */
    bool ran_out_of_locals, runs_out_of_locals_later;
    bool is_known;
};

static bool lacks_room_for_locals(const inlay_table *table, const struct inline_limits *limits,
                                  inlay_node call, const inlay_entry *entry)
{
    uint32_t own = 0;
    fact_number(table, call, FACT_LOCALS, &own);
    return entry->reason && own <= limits->most_callee_locals &&
           strcmp(entry->reason, INLAY_REASON_TOO_MANY_LOCALS) == 0;
}

/* `refused` has the calls in the order of the tree, under their callees. */
static void count_earlier_forces(struct call_history *histories, struct keyed *refused, size_t count)
{
    keyed_sort(refused, count);
    for (size_t i = 1; i < count; i++)
        if (refused[i].key == refused[i - 1].key)
            histories[refused[i].index].earlier_forces = histories[refused[i - 1].index].earlier_forces + 1;
}

/* Every refused call of a root is asked about, so one walk serves them all. */
static void trace_root(struct call_history *histories, const inlay_table *table,
                       const struct inline_limits *limits, inlay_node root)
{
    struct call_history so_far = {.is_known = true};
    struct keyed *refused = NULL;
    size_t count = 0, capacity = 0, before_last_shortage = 0;
    for (inlay_node node = root; (node = tree_next(table, root, node, NULL));) {
        inlay_entry entry = inlay_node_entry(table, node);
        histories[node] = so_far;
        if (!(entry.flags & INLAY_FAILED)) {
            so_far.spent += limits->cost_of_inline(entry.il_size);
            continue;
        }
        refused = memory_grow(refused, count, &capacity, sizeof *refused);
        refused[count++] = (struct keyed){method_key(entry.method), node};
        if (lacks_room_for_locals(table, limits, node, &entry)) {
            so_far.ran_out_of_locals = true;
            before_last_shortage = count;
        }
    }
    for (size_t i = 0; i < before_last_shortage; i++)
        histories[refused[i].index].runs_out_of_locals_later = true;
    count_earlier_forces(histories, refused, count);
    free(refused);
}

static struct call_history history_of(struct method_index *script, const struct inline_limits *limits,
                                      inlay_node root, inlay_node call)
{
    if (!script->histories)
        script->histories = memory_zeroed(inlay_table_sizes(script->table).nodes, sizeof *script->histories);
    if (!script->histories[call].is_known)
        trace_root(script->histories, script->table, limits, root);
    return script->histories[call];
}

/* Only a force directly in the root is exempt. One below a chain of forces must still fit in what is left. */
static enum reason_force budget_allows(const struct inline_limits *limits, const struct call_history *history,
                                       uint32_t root_size, uint32_t callee_size)
{
    if (!limits->budget_factor || !root_size || !callee_size)
        return FORCE_MAY_HELP;
    int64_t left = limits->cost_of_root(root_size) * (limits->budget_factor - 1);
    int64_t cost = limits->cost_of_inline(callee_size);
    /* The compiler does not count code that it finds to be dead, which is often most of an inline. */
    if (history->spent / 4 + cost * 3 / 4 > left)
        return FORCE_DOES_NOT_HELP;
    /* What earlier forces would inline in turn is not known. */
    return history->spent + cost > left || history->earlier_forces ? FORCE_MAY_HELP : FORCE_HELPS;
}

bool fits_whole_budget(const struct inline_limits *limits, uint32_t root_size, uint32_t callee_size)
{
    return budget_allows(limits, &(struct call_history){0}, root_size, callee_size) == FORCE_HELPS;
}

static void weaken(struct forecast *forecast, enum reason_force force, const char *obstacle)
{
    if (force > forecast->force)
        *forecast = (struct forecast){force, obstacle};
}

static void weigh_callee(struct forecast *forecast, const inlay_table *table,
                         const struct reason_table *reasons, inlay_node call)
{
    const char *obstacle = fact_text(table, call, FACT_OBSTACLE);
    if (obstacle) {
        const struct reason *known = reason_find(reasons, obstacle);
        weaken(forecast, known && known != reasons->avoidable_obstacle ? FORCE_DOES_NOT_HELP : FORCE_MAY_HELP,
               obstacle);
    }
    if (fact_modifiers(table, call) & MODIFIER_NO_INLINING && reasons->attribute)
        weaken(forecast, FORCE_DOES_NOT_HELP, reasons->attribute->text);
    /* Shared code may need a lookup that the root cannot make, and the compiler finds that out last. */
    if (node_is_shared_code(table, call) || fact_holds(table, call, FACT_ONLY_THROWS))
        weaken(forecast, FORCE_MAY_HELP, NULL);
}

/* Returns how many inlines the call is inside. */
static uint32_t weigh_chain(struct forecast *forecast, const inlay_table *table, inlay_node root,
                            inlay_node call)
{
    uint64_t callee = method_key(inlay_node_entry(table, call).method);
    uint32_t depth = 0;
    for (inlay_node node = inlay_node_parent(table, call); node != root;
         node = inlay_node_parent(table, node), depth++)
        if (callee && method_key(inlay_node_entry(table, node).method) == callee)
            weaken(forecast, FORCE_MAY_HELP, NULL);
    return depth;
}

struct forecast forecast_force(struct method_index *script, const struct reason_table *reasons,
                               inlay_node call, const struct reason *refusal)
{
    const inlay_table *table = script->table;
    if (!reasons->limits_of)
        return (struct forecast){refusal->force, NULL};
    struct forecast forecast = {refusal->kind == REASON_BUDGET ? FORCE_HELPS : refusal->force, NULL};
    struct inline_limits limits = reasons->limits_of(table);
    inlay_node root = tree_root(table, call);
    weigh_callee(&forecast, table, reasons, call);
    uint32_t depth = weigh_chain(&forecast, table, root, call);
    if (depth >= limits.most_nested_inlines)
        weaken(&forecast, FORCE_DOES_NOT_HELP, limits.too_deep);
    if (depth && refusal->kind == REASON_BUDGET)
        weaken(&forecast, FORCE_DOES_NOT_HELP, NULL);
    if (forecast.force == FORCE_DOES_NOT_HELP)
        return forecast;

    struct call_history history = history_of(script, &limits, root, call);
    uint32_t size = method_il_size(script, call);
    if (history.ran_out_of_locals)
        weaken(&forecast, FORCE_DOES_NOT_HELP, INLAY_REASON_TOO_MANY_LOCALS);
    if (depth)
        weaken(&forecast, budget_allows(&limits, &history, inlay_node_entry(table, root).il_size, size),
               limits.over_budget);
    if (history.runs_out_of_locals_later || (uint64_t)history.earlier_forces * size > SAFE_FORCED_IL_SIZE)
        weaken(&forecast, FORCE_MAY_HELP, INLAY_REASON_TOO_MANY_LOCALS);
    return forecast;
}
