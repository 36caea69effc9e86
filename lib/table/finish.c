/*
 * Turning a builder's drafts into a table, whose bytes depend on the script alone. Its strings are in order
 * of first use, whatever order a reader found them in, and unused ones are left out.
 */
#include "table/finish.h"

#include <stdlib.h>

#include "table/arrange.h"
#include "table/builder.h"
#include "table/index.h"
#include "table/rules/rule_index.h"
#include "table/table.h"

/* This many drafts, with their text and the strings that it is compared with, fit in a core's own cache. */
enum { SEALED_AT_ONCE = 256 };

/* ---- Placing strings ---- */

static inlay_status copy_string(inlay_builder *builder, text_id string, inlay_error *error)
{
    struct prefix *prefix = strings_prefix(&builder->strings, string);
    struct span text = {strings_text(&builder->strings, string), prefix->size};
    if (builder->seals_early)
        return inl_strings_intern(&builder->placed, text, &prefix->placed, error);
    struct buffer *pool = &builder->placed.pool;
    prefix->placed = (uint32_t)pool->size;
    return inl_buffer_append(pool, text.data, text.size + 1) ? INLAY_OK : inl_fail_memory(error);
}

/* Replaces a string of `strings` with the same one in `placed`. */
INL_INLINE inlay_status place_string(inlay_builder *builder, uint32_t *string, inlay_error *error)
{
    if (*string && !strings_new_place(&builder->strings, *string))
        INL_TRY(copy_string(builder, *string, error));
    *string = strings_new_place(&builder->strings, *string);
    return INLAY_OK;
}

INL_INLINE inlay_status place_name(inlay_builder *builder, uint32_t *name, inlay_error *error)
{
    const struct wanted_text *waiting = builder_waiting_name(builder, *name);
    return waiting ? strings_intern_wanted(&builder->placed, waiting, name, error)
                   : place_string(builder, name, error);
}

static inlay_status place_strings_of_drafts(inlay_builder *builder, inlay_error *error)
{
    struct node *node = builder_node(builder, builder->first_draft);
    for (uint32_t left = inl_builder_node_count(builder) - builder->first_draft; left > 0; left--, node++) {
        if (!builder->seals_early && left > STRINGS_AHEAD)
            strings_prefetch_prefix(&builder->strings, node[STRINGS_AHEAD].name);
        INL_TRY(place_name(builder, &node->name, error));
        INL_TRY(place_string(builder, &node->reason, error));
    }
    return INLAY_OK;
}

static inlay_status place_other_strings(inlay_builder *builder, inlay_error *error)
{
    struct attribute *attribute = BUFFER_ITEMS(builder->attributes.items, struct attribute);
    for (uint32_t left = BUFFER_LENGTH(builder->attributes.items, struct attribute); left > 0;
         left--, attribute++) {
        INL_TRY(place_string(builder, &attribute->key, error));
        INL_TRY(place_string(builder, &attribute->value, error));
    }
    struct rule *rule = BUFFER_ITEMS(builder->rules, struct rule);
    for (uint32_t left = BUFFER_LENGTH(builder->rules, struct rule); left > 0; left--, rule++) {
        INL_TRY(place_string(builder, &rule->callee, error));
        INL_TRY(place_string(builder, &rule->root, error));
    }
    struct rule_path *path = BUFFER_ITEMS(builder->paths, struct rule_path);
    for (uint32_t left = BUFFER_LENGTH(builder->paths, struct rule_path); left > 0; left--, path++)
        INL_TRY(place_string(builder, &path->via, error));
    return INLAY_OK;
}

/* A table's strings start with the empty one. */
static bool start_section(struct strings *placed)
{
    placed->is_bare = true;
    return inl_buffer_append(&placed->pool, "", 1);
}

/* ---- Sealing early ---- */

inlay_status inl_builder_seal_early(inlay_builder *builder, size_t xml_bytes, bool is_part,
                                    inlay_error *error)
{
    enum { XML_FOR_NODE_BYTE = 6, XML_FOR_STRING_BYTE = 8, XML_FOR_STRING = 2048, MAX_EXPECTED = 60000 };
    /* This is what so much XML usually holds. Pages that stay unused cost no memory. */
    if (xml_bytes / XML_FOR_STRING_BYTE >= LARGE_BUFFER) {
        inl_buffer_reserve(&builder->nodes, xml_bytes / XML_FOR_NODE_BYTE);
        inl_buffer_reserve(&builder->placed.pool, xml_bytes / XML_FOR_STRING_BYTE);
    }
    size_t expected = 1 + xml_bytes / XML_FOR_STRING;
    builder->seals_early = true;
    builder->xml_bytes = xml_bytes;
    return inl_strings_reserve(&builder->placed, expected < MAX_EXPECTED ? expected : MAX_EXPECTED) &&
                   (is_part || start_section(&builder->placed))
               ? INLAY_OK
               : inl_fail_memory(error);
}

static void mark_all_sealed(inlay_builder *builder)
{
    builder->first_draft = inl_builder_node_count(builder);
    builder->first_draft_attribute = BUFFER_LENGTH(builder->attributes.items, struct attribute);
    builder->waiting_names.size = 0;
    builder->copied_names.size = 0;
}

static bool arrange(inlay_builder *builder)
{
    inl_map_free(&builder->attributes.numbers);
    return inl_arrange_drafts(builder);
}

/* Many scripts have next to no attributes, so they get their huge pages only once they have shown some. */
static void reserve_attributes(inlay_builder *builder)
{
    enum { MANY_BYTES = 32 << 10, XML_FOR_ATTRIBUTE_BYTE = 16 };
    struct buffer *attributes = &builder->attributes.items;
    size_t expected = builder->xml_bytes / XML_FOR_ATTRIBUTE_BYTE;
    if (attributes->size >= MANY_BYTES && attributes->capacity < LARGE_BUFFER && expected >= LARGE_BUFFER)
        inl_buffer_reserve(attributes, expected);
}

static void prefetch_last_names(inlay_builder *builder)
{
    uint32_t count = BUFFER_LENGTH(builder->waiting_names, struct wanted_text);
    if (count == 0)
        return;
    uint32_t rest = count % NAME_GROUP;
    builder_prefetch_names(builder, count - rest, rest);
    struct wanted_text *names = BUFFER_ITEMS(builder->waiting_names, struct wanted_text);
    inl_strings_prefetch_likely(&builder->placed, names + count - rest, rest);
    for (uint32_t i = count > 2 * NAME_GROUP ? count - 2 * NAME_GROUP : 0; i < count; i++)
        strings_prefetch_rest(&builder->placed, &names[i]);
}

inlay_status inl_builder_seal(inlay_builder *builder, inlay_error *error)
{
    reserve_attributes(builder);
    prefetch_last_names(builder);
    if (!arrange(builder))
        return inl_fail_memory(error);
    INL_TRY(place_strings_of_drafts(builder, error));
    mark_all_sealed(builder);
    return INLAY_OK;
}

inlay_status inl_builder_seal_if_due(inlay_builder *builder, inlay_error *error)
{
    bool is_due = inl_builder_node_count(builder) - builder->first_draft >= SEALED_AT_ONCE ||
                  builder->copied_names.size > builder->copied_names.capacity / 2;
    return is_due ? inl_builder_seal(builder, error) : INLAY_OK;
}

/* ---- Joining parts ---- */

static uint32_t shifted(inlay_node node, uint32_t shift)
{
    return node + (shift & -(uint32_t)(node != INLAY_NONE));
}

static void copy_nodes(struct node *copy, const inlay_builder *part, uint32_t shift)
{
    const struct node *node = builder_node(part, 1);
    for (uint32_t left = inl_builder_node_count(part) - 1; left > 0; left--, node++, copy++) {
        if (left > STRINGS_AHEAD)
            strings_prefetch_prefix(&part->placed, node[STRINGS_AHEAD].name);
        *copy = *node;
        copy->parent = shifted(node->parent, shift);
        copy->child = shifted(node->child, shift);
        copy->next = shifted(node->next, shift);
        copy->name = strings_new_place(&part->placed, node->name);
        copy->reason = strings_new_place(&part->placed, node->reason);
    }
}

static void copy_attributes(struct attribute *copies, const inlay_builder *part, uint32_t shift)
{
    const struct attribute *attributes = BUFFER_ITEMS(part->attributes.items, struct attribute);
    for (uint32_t i = 0; i < BUFFER_LENGTH(part->attributes.items, struct attribute); i++)
        copies[i] = (struct attribute){attributes[i].node + shift,
                                       strings_new_place(&part->strings, attributes[i].key),
                                       strings_new_place(&part->strings, attributes[i].value)};
}

static inlay_status copy_methods(inlay_builder *builder, inlay_builder *part, inlay_error *error)
{
    INL_TRY(inl_builder_seal(builder, error));
    /* Only attributes still use these, and the merge is the peak of memory. */
    if (!part->attributes.items.size)
        inl_strings_free(&part->strings);
    INL_TRY(inl_strings_merge(&builder->placed, &part->placed, error));
    if (part->attributes.items.size)
        INL_TRY(inl_strings_merge(&builder->strings, &part->strings, error));
    uint32_t shift = inl_builder_node_count(builder) - 1;
    struct node *nodes = inl_buffer_extend(&builder->nodes, part->nodes.size - sizeof *nodes);
    struct attribute *attributes = inl_buffer_extend(&builder->attributes.items, part->attributes.items.size);
    if (!nodes || !attributes)
        return inl_fail_memory(error);
    if (builder_is_full(builder))
        return inl_fail(error, INLAY_ERROR_LIMIT, TABLE_LIMIT_MESSAGE);

    copy_nodes(nodes, part, shift);
    copy_attributes(attributes, part, shift);
    if (builder->last_sealed_root)
        builder_node(builder, builder->last_sealed_root)->next = shift + 1;
    builder->last_sealed_root = part->last_sealed_root + shift;
    mark_all_sealed(builder);
    return INLAY_OK;
}

inlay_status inl_builder_absorb(inlay_builder *builder, inlay_builder *part, inlay_error *error)
{
    inlay_status status = copy_methods(builder, part, error);
    inlay_builder_free(part);
    return status;
}

/* ---- Finishing ---- */

/* Gives back the room that was reserved and not used. */
static void trim(struct buffer *section)
{
    char *trimmed = section->data ? realloc(section->data, section->size + 1) : NULL;
    if (trimmed)
        *section = (struct buffer){.data = trimmed, .size = section->size, .capacity = section->size + 1};
}

static inlay_status complete_sections(inlay_builder *builder, inlay_error *error)
{
    if (!arrange(builder) || !inl_arrange_script_attributes(builder))
        return inl_fail_memory(error);
    inl_buffer_free(&builder->scratch);
    builder_node(builder, INLAY_SCRIPT)->child = builder->last_sealed_root ? 1 : INLAY_NONE;

    struct strings *placed = &builder->placed;
    if (!builder->seals_early &&
        !(inl_buffer_reserve(&placed->pool, builder->strings.pool.size + 1) && start_section(placed)))
        return inl_fail_memory(error);
    INL_TRY(place_strings_of_drafts(builder, error));
    INL_TRY(place_other_strings(builder, error));
    if (builder->seals_early) {
        trim(&placed->pool);
        trim(&builder->attributes.items);
    }
    return INLAY_OK;
}

static inlay_status make_table(inlay_builder *builder, inlay_table **table, inlay_error *error)
{
    INL_TRY(complete_sections(builder, error));
    *table = calloc(1, sizeof **table);
    if (!*table)
        return inl_fail_memory(error);
    inl_table_adopt(*table, SECTION_NODES, &builder->nodes);
    inl_table_adopt(*table, SECTION_ATTRIBUTES, &builder->attributes.items);
    inl_table_adopt(*table, SECTION_RULES, &builder->rules);
    inl_table_adopt(*table, SECTION_STRINGS, &builder->placed.pool);
    if (builder->has_paths)
        inl_table_adopt(*table, SECTION_PATHS, &builder->paths);
    return INLAY_OK;
}

inlay_status inl_builder_finish_unindexed(inlay_builder *builder, inlay_table **table, inlay_error *error)
{
    *table = NULL;
    inlay_status status = make_table(builder, table, error);
    inlay_builder_free(builder);
    return status;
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
