#include "model/method_index.h"

#include "base/keyed.h"
#include "base/memory.h"
#include "model/names.h"

/* The nodes of one method that say the most about it. */
struct same_method {
    inlay_node body, name;
    uint32_t il_size;
};

uint64_t method_key(inlay_method method)
{
    /* A host that has ids may leave the hash out of some entries. */
    if (method.id)
        return key_with(method.id, method.token);
    return method.token || method.hash ? key_with(key_with(0, method.hash), method.token) : 0;
}

/* A root lists every call; an inline omits those that its constant arguments made dead. */
static int worth_as_body(const inlay_table *table, inlay_node node, const inlay_entry *entry)
{
    if (entry->flags & INLAY_FAILED)
        return 0;
    if (!inlay_node_child(table, node))
        return 1;
    return inlay_node_parent(table, node) == INLAY_SCRIPT ? 3 : 2;
}

static int worth_as_name(const char *name)
{
    return name_has_signature(name) ? 2 : name != NULL;
}

static struct same_method choose_nodes(const inlay_table *table, const struct keyed *nodes, size_t count)
{
    struct same_method best = {0};
    int best_body = 0, best_name = 0;
    for (size_t i = 0; i < count; i++) {
        inlay_entry entry = inlay_node_entry(table, nodes[i].index);
        int body = worth_as_body(table, nodes[i].index, &entry), name = worth_as_name(entry.name);
        if (body > best_body) {
            best.body = nodes[i].index;
            best_body = body;
        }
        if (name > best_name) {
            best.name = nodes[i].index;
            best_name = name;
        }
        if (!best.il_size)
            best.il_size = entry.il_size;
    }
    return best;
}

static void build(struct method_index *index)
{
    uint32_t count = inlay_table_sizes(index->table).nodes;
    struct keyed *nodes = memory_zeroed(count, sizeof *nodes);
    for (inlay_node node = 0; node < count; node++)
        nodes[node] = (struct keyed){method_key(inlay_node_entry(index->table, node).method), node};
    keyed_sort(nodes, count);

    index->by_node = memory_zeroed(count, sizeof *index->by_node);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(nodes + at, count - at);
        if (!nodes[at].key)
            continue;
        struct same_method chosen = choose_nodes(index->table, nodes + at, length);
        for (size_t i = at; i < at + length; i++)
            index->by_node[nodes[i].index] = chosen;
    }
    free(nodes);
}

static struct same_method same_method_as(struct method_index *index, inlay_node node)
{
    if (!index->by_node)
        build(index);
    return index->by_node[node];
}

inlay_node method_body(struct method_index *index, inlay_node node)
{
    return same_method_as(index, node).body;
}

inlay_entry method_entry(struct method_index *index, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(index->table, node);
    /* A token alone is shared by the methods of other modules. */
    if (name_has_signature(entry.name) || !(entry.method.id || entry.method.hash))
        return entry;
    inlay_entry named = inlay_node_entry(index->table, same_method_as(index, node).name);
    if (worth_as_name(named.name) > worth_as_name(entry.name)) {
        entry.name = named.name;
        entry.method.hash = named.method.hash;
    }
    return entry;
}

uint32_t method_il_size(struct method_index *index, inlay_node node)
{
    inlay_entry entry = inlay_node_entry(index->table, node);
    if (entry.il_size || !(entry.method.id || entry.method.hash))
        return entry.il_size;
    return same_method_as(index, node).il_size;
}

void method_index_free(struct method_index *index)
{
    free(index->by_node);
    index->by_node = NULL;
}
