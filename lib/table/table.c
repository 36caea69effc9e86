/* Freeing a table, and the public functions that walk one. */
#include "table/table.h"

#include <stdlib.h>

#include "table/fallbacks.h"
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

/* The position of the first attribute that is not before this node and key. */
static uint32_t seek_attribute(const inlay_table *table, inlay_node node, const char *key)
{
    const struct attribute *attributes = SECTION_ITEMS(table, SECTION_ATTRIBUTES, struct attribute);
    uint32_t low = 0;
    uint32_t high = SECTION_LENGTH(table, SECTION_ATTRIBUTES, struct attribute);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const struct attribute *at = &attributes[middle];
        if (at->node < node || (at->node == node && strcmp(table_string(table, at->key), key) < 0))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static inlay_attribute attribute_at(const inlay_table *table, inlay_node node, uint64_t position)
{
    const struct attribute *attributes = SECTION_ITEMS(table, SECTION_ATTRIBUTES, struct attribute);
    if (position >= SECTION_LENGTH(table, SECTION_ATTRIBUTES, struct attribute) ||
        attributes[position].node != node)
        return (inlay_attribute){0};
    return (inlay_attribute){table_string(table, attributes[position].key),
                             table_string(table, attributes[position].value)};
}

inlay_attribute inlay_node_attribute(const inlay_table *table, inlay_node node, uint32_t index)
{
    return attribute_at(table, node, (uint64_t)seek_attribute(table, node, "") + index);
}

const char *inlay_node_value(const inlay_table *table, inlay_node node, const char *key)
{
    inlay_attribute found = attribute_at(table, node, seek_attribute(table, node, key));
    return found.key && strcmp(found.key, key) == 0 ? found.value : NULL;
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
