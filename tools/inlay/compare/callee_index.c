#include "compare/callee_index.h"

#include "base/memory.h"

/* The calls of one node, each under every key that its callee has, and sorted by key. */
struct callee_index {
    struct keyed *items;
    size_t count, capacity;
};

static void add_item(struct callee_index *index, struct keyed item)
{
    index->items = memory_grow(index->items, index->count, &index->capacity, sizeof item);
    index->items[index->count++] = item;
}

static struct callee_index index_calls(struct script_pair *scripts, enum side side, inlay_node parent)
{
    struct callee_index index = {0};
    const inlay_table *table = scripts->side[side].table;
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry entry = method_entry(&scripts->side[side], node);
        const uint64_t fields[] = {scripts->name_keys(entry.name).stem, entry.method.hash, entry.method.token,
                                   entry.method.id};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            if (fields[i])
                add_item(&index, (struct keyed){key_with(key_with(0, i), fields[i]), node});
    }
    keyed_sort(index.items, index.count);
    return index;
}

static const struct callee_index *index_of_new(struct script_pair *scripts, inlay_node parent)
{
    if (!scripts->callee_indexes)
        scripts->callee_indexes =
            memory_zeroed(inlay_table_sizes(scripts->side[NEW].table).nodes, sizeof(struct callee_index));
    struct callee_index *index = &scripts->callee_indexes[parent];
    if (!index->capacity) {
        *index = index_calls(scripts, NEW, parent);
        /* Marks it as built, even if it is empty. */
        index->items = memory_grow(index->items, index->count, &index->capacity, sizeof *index->items);
    }
    return index;
}

/* The new calls that share a key with an old one, keyed and sorted by their node, with repeats. */
static struct callee_index find_namesakes(struct script_pair *scripts, const inlay_node parents[SIDES])
{
    const struct callee_index *new = index_of_new(scripts, parents[NEW]);
    struct callee_index old = index_calls(scripts, OLD, parents[OLD]), found = {0};
    for (size_t at = 0; at < old.count; at += keyed_run(old.items + at, old.count - at)) {
        uint64_t key = old.items[at].key;
        for (size_t i = keyed_find(new->items, new->count, key); i < new->count &&new->items[i].key == key;
             i++)
            add_item(&found, (struct keyed){new->items[i].index, new->items[i].index});
    }
    free(old.items);
    keyed_sort(found.items, found.count);
    return found;
}

static size_t count_calls(const inlay_table *table, inlay_node parent, size_t limit)
{
    size_t count = 0;
    for (inlay_node node = inlay_node_child(table, parent); node && count < limit;
         node = inlay_node_next(table, node))
        count++;
    return count;
}

struct member *members_like_the_old(struct script_pair *scripts, const inlay_node parents[SIDES],
                                    size_t *count)
{
    const inlay_table *old = scripts->side[OLD].table;
    size_t old_count = count_calls(old, parents[OLD], SIZE_MAX), many = 2 * old_count + 16;
    if (count_calls(scripts->side[NEW].table, parents[NEW], many) < many)
        return members_of(scripts, parents, count);

    struct callee_index new = find_namesakes(scripts, parents);
    struct member *members = memory_zeroed(old_count + new.count + 1, sizeof *members);
    *count = 0;
    for (inlay_node node = inlay_node_child(old, parents[OLD]); node; node = inlay_node_next(old, node))
        members[(*count)++] = (struct member){.side = OLD, .node = node};
    for (size_t at = 0; at < new.count; at += keyed_run(new.items + at, new.count - at))
        members[(*count)++] = (struct member){.side = NEW, .node = new.items[at].index};
    free(new.items);
    return members;
}

void callee_indexes_free(struct script_pair *scripts)
{
    if (!scripts->callee_indexes)
        return;
    uint32_t nodes = inlay_table_sizes(scripts->side[NEW].table).nodes;
    for (inlay_node node = 0; node < nodes; node++)
        free(scripts->callee_indexes[node].items);
    free(scripts->callee_indexes);
    scripts->callee_indexes = NULL;
}
