/* Freeing a table, and the public functions that walk one. */
#include "table/table.h"

#include <stdlib.h>

#include "table/fallbacks.h"
#include "table/index_layout.h"
#include "table/rules/rule_index.h"

void inl_table_adopt(inlay_table *table, enum section section, struct buffer *content)
{
    if (table->owned[section])
        free((void *)table->sections[section].data);
    table->sections[section] = (struct span){content->data, content->size};
    table->owned[section] = true;
    *content = (struct buffer){0};
}

void inlay_table_free(inlay_table *table)
{
    if (!table)
        return;
    for (enum section section = 0; section < SECTION_COUNT; section++)
        inl_table_adopt(table, section, &(struct buffer){0});
    inl_rule_index_free(table->rule_index);
    inl_contents_release(&table->image);
    free(table);
}

uint64_t inl_table_bytes(const inlay_table *table, enum section first)
{
    uint64_t bytes = 0;
    for (enum section section = first; section < SECTION_COUNT; section++)
        bytes += table->sections[section].size;
    return bytes;
}

static const struct node *node_at(const inlay_table *table, inlay_node node)
{
    static const struct node nothing;
    return node < table_node_count(table) ? &table_nodes(table)[node] : &nothing;
}

static const char *optional_string(const inlay_table *table, uint32_t string)
{
    return string ? table_string(table, string) : NULL;
}

inlay_node inlay_node_child(const inlay_table *table, inlay_node node)
{
    return node_at(table, node)->child;
}

inlay_node inlay_node_next(const inlay_table *table, inlay_node node)
{
    return node_at(table, node)->next;
}

inlay_node inlay_node_parent(const inlay_table *table, inlay_node node)
{
    return node_at(table, node)->parent;
}

inlay_entry inlay_node_entry(const inlay_table *table, inlay_node node)
{
    if (node == INLAY_SCRIPT) {
        struct fallbacks fallbacks = inl_fallbacks(table);
        return (inlay_entry){.unlisted_methods = fallbacks.methods, .unlisted_calls = fallbacks.calls};
    }
    const struct node *stored = node_at(table, node);
    bool is_root = stored->parent == INLAY_SCRIPT;
    return (inlay_entry){
        .method = {stored->token, stored->hash, stored->id},
        .name = optional_string(table, stored->name),
        .reason = optional_string(table, stored->reason),
        .offset = is_root ? 0 : stored->place,
        .variant = is_root ? stored->place : 0,
        .il_size = stored->il_size,
        .flags = stored->flags,
        .unlisted_calls = (inlay_fallback)stored->unlisted_calls,
    };
}

/* A table that has no index, as in the recorder, is searched whole. */
static struct attributes attributes_near(const inlay_table *table, inlay_node node)
{
    const struct attribute *all = SECTION_ITEMS(table, SECTION_ATTRIBUTES, struct attribute);
    uint32_t count = SECTION_LENGTH(table, SECTION_ATTRIBUTES, struct attribute);
    if (!count || node >= table_node_count(table) || !table->sections[SECTION_ATTRIBUTE_STARTS].size)
        return (struct attributes){all, count};
    const uint32_t *start =
        SECTION_ITEMS(table, SECTION_ATTRIBUTE_STARTS, uint32_t) + node / NODES_PER_ATTRIBUTE_START;
    return (struct attributes){all + start[0], start[1] - start[0]};
}

/* How many of them are before this node's. The loop has no branch that is hard to predict. */
static uint32_t count_before(struct attributes sorted, uint64_t node)
{
    uint32_t low = 0;
    for (uint32_t left = sorted.count; left > 1; left -= left / 2)
        low += sorted.items[low + left / 2 - 1].node < node ? left / 2 : 0;
    return low + (sorted.count && sorted.items[low].node < node);
}

struct attributes inl_node_attributes(const inlay_table *table, inlay_node node)
{
    struct attributes near = attributes_near(table, node);
    uint32_t first = count_before(near, node);
    if (first == near.count || near.items[first].node != node)
        return (struct attributes){0};
    return (struct attributes){near.items + first, count_before(near, (uint64_t)node + 1) - first};
}

inlay_attribute inlay_node_attribute(const inlay_table *table, inlay_node node, uint32_t index)
{
    struct attributes own = inl_node_attributes(table, node);
    return index < own.count ? table_attribute(table, own.items[index]) : (inlay_attribute){0};
}

const char *inl_attributes_value(const inlay_table *table, struct attributes sorted, const char *key)
{
    for (uint32_t low = 0, high = sorted.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        inlay_attribute at = table_attribute(table, sorted.items[middle]);
        int order = strcmp(at.key, key);
        if (order == 0)
            return at.value;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

const char *inlay_node_value(const inlay_table *table, inlay_node node, const char *key)
{
    return inl_attributes_value(table, inl_node_attributes(table, node), key);
}

inlay_rule inlay_table_rule(const inlay_table *table, uint32_t index)
{
    if (index >= SECTION_LENGTH(table, SECTION_RULES, struct rule))
        return (inlay_rule){0};
    const struct rule *stored = &SECTION_ITEMS(table, SECTION_RULES, struct rule)[index];
    struct rule_path path = {0};
    if (table_has_paths(table))
        path = SECTION_ITEMS(table, SECTION_PATHS, struct rule_path)[index];
    return (inlay_rule){
        .callee = table_string(table, stored->callee),
        .root = optional_string(table, stored->root),
        .verdict = stored->verdict,
        .offset = stored->offset,
        .has_offset = stored->has_offset != 0,
        .via = optional_string(table, path.via),
        .depth = path.depth,
        .guard = path.guard,
    };
}
