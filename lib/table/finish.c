/* Turning a builder's drafts into a table, whose bytes depend on the script alone. */
#include "table/finish.h"

#include <stdlib.h>

#include "table/builder.h"
#include "table/draft.h"
#include "table/index.h"
#include "table/table.h"

/* Links children in order of arrival. A dropped node is left out, and so nothing below it can be reached. */
static void link_children(struct node *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        nodes[i].child = INLAY_NONE;
    for (uint32_t i = count - 1; i > 0; i--) {
        if (nodes[i].draft_is_dropped)
            continue;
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

static int by_node_and_key(const void *left, const void *right)
{
    const struct sortable_attribute *a = left;
    const struct sortable_attribute *b = right;
    if (a->attribute.node != b->attribute.node)
        return a->attribute.node < b->attribute.node ? -1 : 1;
    return strcmp(a->key, b->key);
}

static bool sort_attributes(inlay_builder *builder, const uint32_t *numbers, uint32_t kept_nodes)
{
    struct attribute *attributes = BUFFER_ITEMS(builder->attributes, struct attribute);
    uint32_t count = BUFFER_LENGTH(builder->attributes, struct attribute);
    if (count == 0)
        return true;
    struct sortable_attribute *sorted = malloc(count * sizeof *sorted);
    if (!sorted)
        return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct attribute moved = {numbers[attributes[i].node], attributes[i].key, attributes[i].value};
        if (moved.node < kept_nodes)
            sorted[kept++] = (struct sortable_attribute){moved, inl_builder_text(builder, moved.key)};
    }
    qsort(sorted, kept, sizeof *sorted, by_node_and_key);
    for (uint32_t i = 0; i < kept; i++)
        attributes[i] = sorted[i].attribute;
    builder->attributes.size = kept * sizeof *attributes;
    free(sorted);
    return true;
}

static bool arrange(inlay_builder *builder)
{
    struct node *nodes = BUFFER_ITEMS(builder->nodes, struct node);
    uint32_t count = BUFFER_LENGTH(builder->nodes, struct node);
    uint32_t *order = malloc(2 * sizeof *order * count);
    if (!order)
        return false;
    uint32_t *numbers = order + count;
    link_children(nodes, count);
    uint32_t kept = list_in_order(nodes, order);
    number_drafts(order, kept, numbers, count);
    bool sorted = sort_attributes(builder, numbers, kept);
    move_nodes(nodes, order, numbers, count);
    builder->nodes.size = kept * sizeof *nodes;
    free(order);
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
        node->name = inl_strings_place(strings, node->name, section);
        node->reason = inl_strings_place(strings, node->reason, section);
    }
    struct attribute *attribute = BUFFER_ITEMS(builder->attributes, struct attribute);
    for (uint32_t left = BUFFER_LENGTH(builder->attributes, struct attribute); left > 0;
         left--, attribute++) {
        attribute->key = inl_strings_place(strings, attribute->key, section);
        attribute->value = inl_strings_place(strings, attribute->value, section);
    }
    struct rule *rule = BUFFER_ITEMS(builder->rules, struct rule);
    for (uint32_t left = BUFFER_LENGTH(builder->rules, struct rule); left > 0; left--, rule++) {
        rule->callee = inl_strings_place(strings, rule->callee, section);
        rule->root = inl_strings_place(strings, rule->root, section);
    }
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
    }
    inl_buffer_free(&strings);
    inlay_builder_free(builder);
    return *table ? INLAY_OK : inl_fail_memory(error);
}

inlay_status inlay_builder_finish(inlay_builder *builder, inlay_table **table, inlay_error *error)
{
    INL_TRY(inl_builder_finish_unindexed(builder, table, error));
    inlay_status status = inl_index_build(*table, true, error);
    if (status != INLAY_OK) {
        inlay_table_free(*table);
        *table = NULL;
    }
    return status;
}
