#include "model/origins.h"

#include "base/keyed.h"
#include "base/memory.h"
#include "dialects/dialect.h"
#include "model/bottom_up_facts.h"

struct node_origin {
    inlay_node original; /* or INLAY_NONE */
    bool has_namesake;
};

/* A root has an id of its own. */
static uint64_t id_as_callee(const inlay_table *table, inlay_node node)
{
    return inlay_node_parent(table, node) == INLAY_SCRIPT ? fact_callee_id(table, node)
                                                          : inlay_node_entry(table, node).method.id;
}

static bool are_in_one_unit(const inlay_table *table, const struct keyed *nodes, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (node_assembly(table, nodes[i].index) != node_assembly(table, nodes[0].index))
            return false;
    return true;
}

/* A table stores equal strings once. */
static void find_namesakes(const inlay_table *table, const struct dialect *dialect,
                           struct node_origin *origins)
{
    uint32_t count = inlay_table_sizes(table).nodes - 1;
    struct keyed *nodes = memory_zeroed(count, sizeof *nodes);
    for (uint32_t i = 0; i < count; i++)
        nodes[i] = (struct keyed){(uintptr_t)inlay_node_entry(table, i + 1).name, i + 1};
    keyed_sort(nodes, count);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(nodes + at, count - at);
        if (!nodes[at].key || are_in_one_unit(table, nodes + at, length))
            continue;
        for (size_t i = at; i < at + length; i++)
            origins[nodes[i].index].has_namesake =
                dialect->is_of_one_unit(id_as_callee(table, nodes[i].index));
    }
    free(nodes);
}

static void find_originals(const inlay_table *table, struct node_origin *origins)
{
    uint32_t count = inlay_table_sizes(table).nodes, number = 0;
    inlay_node *by_number = memory_zeroed(count, sizeof *by_number);
    for (inlay_node node = 1; node < count; node++)
        if (fact_number(table, node, FACT_ORIGINAL, &number) && number < count)
            by_number[number] = node;
    for (inlay_node node = 1; node < count; node++)
        if (fact_number(table, node, FACT_COPY_OF, &number) && number < count)
            origins[node].original = by_number[number];
    free(by_number);
}

static struct node_origin origin_of(struct method_index *index, inlay_node node)
{
    if (!index->origins) {
        const struct dialect *dialect = dialect_of(index->table);
        index->origins = memory_zeroed(inlay_table_sizes(index->table).nodes, sizeof *index->origins);
        if (dialect->is_of_one_unit)
            find_namesakes(index->table, dialect, index->origins);
        if (dialect->works_bottom_up)
            find_originals(index->table, index->origins);
    }
    return index->origins[node];
}

const char *method_distinct_unit(struct method_index *index, inlay_node node)
{
    return origin_of(index, node).has_namesake ? node_assembly(index->table, node) : NULL;
}

inlay_entry method_entry_apart(struct strings *strings, struct method_index *index, inlay_node node)
{
    inlay_entry entry = method_entry(index, node);
    const char *unit = method_distinct_unit(index, node);
    if (unit)
        entry.name = strings_format(strings, "%s!%s", unit, entry.name);
    return entry;
}

inlay_node method_original(struct method_index *index, inlay_node node)
{
    inlay_node original = origin_of(index, node).original;
    return original ? original : node;
}
