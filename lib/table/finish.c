/* Turning a builder's drafts into a table, whose bytes depend on the script alone. */
#include "table/finish.h"

#include <stdlib.h>

#include "table/builder.h"
#include "table/builder_state.h"
#include "table/index.h"
#include "table/rules/rule_index.h"
#include "table/table.h"

/* Links children in order of arrival. A dropped node is left out, and so nothing below it can be reached. */
static void link_children(struct node *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        nodes[i].child = INLAY_NONE;
    for (uint32_t i = count - 1; i > 0; i--) {
        if (nodes[i].draft_is_dropped) {
            nodes[i].next = INLAY_NONE;
            continue;
        }
        nodes[i].next = nodes[nodes[i].parent].child;
        nodes[nodes[i].parent].child = i;
    }
}

/* Readers add a method's calls together, so a draft is seldom far from its place in the table. */
INL_INLINE void prefetch_draft(const struct node *nodes, uint32_t place)
{
    enum { AHEAD = 128 };
    __builtin_prefetch(nodes + place + AHEAD);
}

/* Lists the reachable drafts in the table's order, and returns how many there are. */
static uint32_t list_in_order(const struct node *nodes, uint32_t *order)
{
    uint32_t listed = 0;
    order[listed++] = INLAY_SCRIPT;
    for (inlay_node root = nodes[INLAY_SCRIPT].child; root; root = nodes[root].next) {
        uint32_t visited = listed;
        order[listed++] = root;
        for (; visited < listed; visited++) {
            prefetch_draft(nodes, visited);
            for (inlay_node call = nodes[order[visited]].child; call; call = nodes[call].next)
                order[listed++] = call;
        }
    }
    return listed;
}

/*
 * Fills `numbers` with each draft's position in the table. Dropped drafts are numbered after the `kept`
 * others, and are appended to `order` too.
 */
static void number_drafts(uint32_t *order, uint32_t kept, uint32_t *numbers, uint32_t count)
{
    memset(numbers, 0, count * sizeof *numbers);
    for (uint32_t i = 0; i < kept; i++)
        numbers[order[i]] = i;
    for (uint32_t i = 1; kept < count; i++) {
        if (!numbers[i]) {
            order[kept] = i;
            numbers[i] = kept++;
        }
    }
}

static void place_node(struct node *place, const struct node *draft, const uint32_t *numbers)
{
    *place = *draft;
    place->parent = numbers[draft->parent];
    place->child = numbers[draft->child];
    place->next = numbers[draft->next];
}

/* Permutes the nodes in place by following each cycle of `order`, which it overwrites. */
static void move_nodes(struct node *nodes, uint32_t *order, const uint32_t *numbers, uint32_t count)
{
    enum { PLACED = INT32_MAX };
    for (uint32_t first = 0; first < count; first++) {
        prefetch_draft(nodes, first);
        if (order[first] == PLACED)
            continue;
        struct node displaced = nodes[first];
        for (uint32_t to = first, from; order[to] != PLACED; to = from) {
            from = order[to];
            place_node(&nodes[to], from == first ? &displaced : &nodes[from], numbers);
            order[to] = PLACED;
        }
    }
}

struct sortable_attribute {
    struct attribute attribute;
    const char *key;
};

static int by_key(const void *left, const void *right)
{
    return strcmp(((const struct sortable_attribute *)left)->key,
                  ((const struct sortable_attribute *)right)->key);
}

/* A counting sort, which leaves out the attributes of dropped nodes. `ends` has a zero for each kept node. */
static void group_attributes(const inlay_builder *builder, const uint32_t *numbers, uint32_t kept_nodes,
                             uint32_t *ends, struct sortable_attribute *grouped)
{
    const struct attribute *attributes = BUFFER_ITEMS(builder->attributes, struct attribute);
    uint32_t count = BUFFER_LENGTH(builder->attributes, struct attribute);
    for (uint32_t i = 0; i < count; i++)
        if (numbers[attributes[i].node] + 1 < kept_nodes)
            ends[numbers[attributes[i].node] + 1]++;
    for (uint32_t node = 1; node < kept_nodes; node++)
        ends[node] += ends[node - 1];
    for (uint32_t i = 0; i < count; i++) {
        struct attribute moved = {numbers[attributes[i].node], attributes[i].key, attributes[i].value};
        if (moved.node < kept_nodes)
            grouped[ends[moved.node]++] =
                (struct sortable_attribute){moved, inl_builder_text(builder, moved.key)};
    }
}

static bool sort_attributes(inlay_builder *builder, const uint32_t *numbers, uint32_t kept_nodes)
{
    struct attribute *attributes = BUFFER_ITEMS(builder->attributes, struct attribute);
    uint32_t count = BUFFER_LENGTH(builder->attributes, struct attribute);
    if (count == 0)
        return true;
    struct buffer room = {0};
    if (!inl_buffer_reserve(&room, count * sizeof(struct sortable_attribute) + kept_nodes * sizeof(uint32_t)))
        return false;
    struct sortable_attribute *sorted = BUFFER_ITEMS(room, struct sortable_attribute);
    uint32_t *ends = memset(sorted + count, 0, kept_nodes * sizeof *ends);
    group_attributes(builder, numbers, kept_nodes, ends, sorted);
    uint32_t kept = 0;
    for (uint32_t node = 0; node < kept_nodes; kept = ends[node++])
        if (ends[node] - kept > 1)
            qsort(sorted + kept, ends[node] - kept, sizeof *sorted, by_key);
    for (uint32_t i = 0; i < kept; i++)
        attributes[i] = sorted[i].attribute;
    builder->attributes.size = kept * sizeof *attributes;
    inl_buffer_free(&room);
    return true;
}

static bool arrange(inlay_builder *builder)
{
    struct node *nodes = BUFFER_ITEMS(builder->nodes, struct node);
    uint32_t count = BUFFER_LENGTH(builder->nodes, struct node);
    struct buffer room = {0};
    if (!inl_buffer_reserve(&room, 2 * sizeof(uint32_t) * count))
        return false;
    uint32_t *order = BUFFER_ITEMS(room, uint32_t);
    uint32_t *numbers = order + count;
    link_children(nodes, count);
    uint32_t kept = list_in_order(nodes, order);
    number_drafts(order, kept, numbers, count);
    bool sorted = sort_attributes(builder, numbers, kept);
    move_nodes(nodes, order, numbers, count);
    builder->nodes.size = kept * sizeof *nodes;
    inl_buffer_free(&room);
    return sorted;
}

static bool gather_strings(inlay_builder *builder, struct buffer *section)
{
    struct strings *strings = &builder->strings;
    if (!inl_buffer_reserve(section, strings->pool.size + 1))
        return false;
    inl_buffer_append(section, "", 1);

    struct node *node = BUFFER_ITEMS(builder->nodes, struct node);
    for (uint32_t left = BUFFER_LENGTH(builder->nodes, struct node); left > 0; left--, node++) {
        if (left > STRINGS_AHEAD)
            strings_prefetch(strings, node[STRINGS_AHEAD].name);
        node->name = strings_place(strings, node->name, section);
        node->reason = strings_place(strings, node->reason, section);
    }
    struct attribute *attribute = BUFFER_ITEMS(builder->attributes, struct attribute);
    for (uint32_t left = BUFFER_LENGTH(builder->attributes, struct attribute); left > 0;
         left--, attribute++) {
        attribute->key = strings_place(strings, attribute->key, section);
        attribute->value = strings_place(strings, attribute->value, section);
    }
    struct rule *rule = BUFFER_ITEMS(builder->rules, struct rule);
    for (uint32_t left = BUFFER_LENGTH(builder->rules, struct rule); left > 0; left--, rule++) {
        rule->callee = strings_place(strings, rule->callee, section);
        rule->root = strings_place(strings, rule->root, section);
    }
    struct rule_path *path = BUFFER_ITEMS(builder->paths, struct rule_path);
    for (uint32_t left = BUFFER_LENGTH(builder->paths, struct rule_path); left > 0; left--, path++)
        path->via = strings_place(strings, path->via, section);
    return true;
}

inlay_status inl_builder_finish_unindexed(inlay_builder *builder, inlay_table **table, inlay_error *error)
{
    inl_map_free(&builder->attribute_numbers);
    struct buffer strings = {0};
    *table = arrange(builder) && gather_strings(builder, &strings) ? calloc(1, sizeof **table) : NULL;
    if (*table) {
        inl_table_adopt(*table, SECTION_NODES, &builder->nodes);
        inl_table_adopt(*table, SECTION_ATTRIBUTES, &builder->attributes);
        inl_table_adopt(*table, SECTION_RULES, &builder->rules);
        inl_table_adopt(*table, SECTION_STRINGS, &strings);
        if (builder->has_paths)
            inl_table_adopt(*table, SECTION_PATHS, &builder->paths);
    }
    inl_buffer_free(&strings);
    inlay_builder_free(builder);
    return *table ? INLAY_OK : inl_fail_memory(error);
}

inlay_status inlay_builder_finish(inlay_builder *builder, inlay_table **table, inlay_error *error)
{
    INL_TRY(inl_builder_finish_unindexed(builder, table, error));
    inlay_status status = inl_index_build(*table, true, error);
    if (status == INLAY_OK)
        status = inl_rule_index_build(*table, error);
    if (status != INLAY_OK) {
        inlay_table_free(*table);
        *table = NULL;
    }
    return status;
}
