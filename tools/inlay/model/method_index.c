#include "model/method_index.h"

#include <stdlib.h>

#include "base/keyed.h"
#include "cli/cli.h"
#include "hosts/dotnet/name_keys.h"

uint64_t method_key(inlay_method method)
{
    /* A host that has ids may leave the hash out of some entries. */
    if (method.id)
        return key_with(method.id, method.token);
    return method.token || method.hash ? key_with(key_with(0, method.hash), method.token) : 0;
}

/* A root lists every call; an inline omits those that its constant arguments made dead. */
static int worth_as_body(const inlay_table *table, inlay_node node)
{
    if (node == INLAY_NONE || (inlay_node_entry(table, node).flags & INLAY_FAILED))
        return 0;
    if (!inlay_node_child(table, node))
        return 1;
    return inlay_node_parent(table, node) == INLAY_SCRIPT ? 3 : 2;
}

static inlay_node best_body(const inlay_table *table, const struct keyed *nodes, size_t count)
{
    inlay_node best = INLAY_NONE;
    for (size_t i = 0; i < count; i++)
        if (worth_as_body(table, nodes[i].index) > worth_as_body(table, best))
            best = nodes[i].index;
    return best;
}

static void build(struct method_index *index)
{
    uint32_t count = inlay_table_sizes(index->table).nodes;
    struct keyed *nodes = cli_calloc(count, sizeof *nodes);
    for (inlay_node node = 0; node < count; node++)
        nodes[node] = (struct keyed){method_key(inlay_node_entry(index->table, node).method), node};
    keyed_sort(nodes, count);

    index->bodies = cli_calloc(count, sizeof *index->bodies);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(nodes + at, count - at);
        inlay_node body = nodes[at].key ? best_body(index->table, nodes + at, length) : INLAY_NONE;
        for (size_t i = at; i < at + length; i++)
            index->bodies[nodes[i].index] = body;
    }
    free(nodes);
}

inlay_node method_body(struct method_index *index, inlay_node node)
{
    if (!index->bodies)
        build(index);
    return index->bodies[node];
}

inlay_entry method_entry(struct method_index *index, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(index->table, node);
    /* A token alone is shared by the methods of other modules. */
    if (name_has_signature(entry.name) || !(entry.method.id || entry.method.hash))
        return entry;
    inlay_entry body = inlay_node_entry(index->table, method_body(index, node));
    if (name_has_signature(body.name)) {
        entry.name = body.name;
        entry.method.hash = body.method.hash;
    }
    return entry;
}

void method_index_free(struct method_index *index)
{
    free(index->bodies);
    index->bodies = NULL;
}
