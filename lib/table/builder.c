#include "table/builder.h"

#include <stdlib.h>

#include "table/builder_state.h"
#include "table/index_layout.h"
#include "table/name.h"
#include "table/rules/path.h"

static struct node *draft(const inlay_builder *builder, inlay_node node)
{
    return &BUFFER_ITEMS(builder->nodes, struct node)[node];
}

static inlay_status check_node(const inlay_builder *builder, inlay_node node, inlay_error *error)
{
    if (node >= inl_builder_node_count(builder))
        return inl_fail(error, INLAY_ERROR_MISUSE, "the builder has no node %u", node);
    return INLAY_OK;
}

/* Rejects a script as soon as it is certain to be too large. Finishing checks the exact size. */
static inlay_status check_size(const inlay_builder *builder, inlay_error *error)
{
    enum { NODE_COST = sizeof(struct node) + sizeof(struct key) + 1 };
    _Static_assert(MAX_TABLE_BYTES / NODE_COST < 1U << NODE_BITS, "every node number fits in a link");
    uint64_t least = (uint64_t)BUFFER_LENGTH(builder->nodes, struct node) * NODE_COST +
                     builder->attributes.size + builder->rules.size + builder->strings.pool.size;
    return least < MAX_TABLE_BYTES ? INLAY_OK : inl_fail(error, INLAY_ERROR_LIMIT, TABLE_LIMIT_MESSAGE);
}

inlay_status inlay_builder_new(inlay_builder **builder, inlay_error *error)
{
    *builder = calloc(1, sizeof **builder);
    if (*builder && inl_buffer_append(&(*builder)->nodes, &(struct node){0}, sizeof(struct node)))
        return INLAY_OK;
    free(*builder);
    *builder = NULL;
    return inl_fail_memory(error);
}

void inlay_builder_free(inlay_builder *builder)
{
    if (!builder)
        return;
    inl_buffer_free(&builder->nodes);
    inl_buffer_free(&builder->attributes);
    inl_buffer_free(&builder->rules);
    inl_buffer_free(&builder->paths);
    inl_strings_free(&builder->strings);
    inl_map_free(&builder->attribute_numbers);
    free(builder);
}

void inl_builder_preallocate(inlay_builder *builder, size_t xml_bytes)
{
    enum { XML_FOR_NODE_BYTE = 6, XML_FOR_STRING_BYTE = 8 };
    if (xml_bytes / XML_FOR_STRING_BYTE < LARGE_BUFFER)
        return;
    inl_buffer_reserve(&builder->nodes, xml_bytes / XML_FOR_NODE_BYTE);
    inl_buffer_reserve(&builder->strings.pool, xml_bytes / XML_FOR_STRING_BYTE);
}

inlay_status inl_builder_intern(inlay_builder *builder, struct span text, text_id *id, inlay_error *error)
{
    return inl_strings_intern(&builder->strings, text, id, error);
}

const char *inl_builder_text(const inlay_builder *builder, text_id id)
{
    return strings_text(&builder->strings, id);
}

inlay_status inl_builder_reserve(inlay_builder *builder, inlay_node parent, inlay_node *node,
                                 inlay_error *error)
{
    INL_TRY(check_node(builder, parent, error));
    INL_TRY(check_size(builder, error));
    uint16_t depth = (uint16_t)(draft(builder, parent)->draft_depth + 1);
    if (depth > INLAY_MAX_DEPTH + 1)
        return inl_fail(error, INLAY_ERROR_LIMIT, "calls are nested deeper than the limit of %d",
                        INLAY_MAX_DEPTH);
    struct node *added = inl_buffer_extend(&builder->nodes, sizeof *added);
    if (!added)
        return inl_fail_memory(error);
    *added = (struct node){.parent = parent, .draft_depth = depth, .flags = INLAY_UNIDENTIFIED};
    *node = inl_builder_node_count(builder) - 1;
    return INLAY_OK;
}

uint32_t inl_builder_node_count(const inlay_builder *builder)
{
    return BUFFER_LENGTH(builder->nodes, struct node);
}

void inl_builder_drop(inlay_builder *builder, inlay_node node)
{
    draft(builder, node)->draft_is_dropped = true;
}

static inlay_status check_entry(const inlay_entry *entry, inlay_error *error)
{
    if (entry->flags & ~(uint32_t)KNOWN_FLAGS)
        return inl_fail(error, INLAY_ERROR_MISUSE, "unknown entry flags 0x%x", entry->flags);
    if ((unsigned)entry->unlisted_calls > INLAY_FALLBACK_LEGACY ||
        (unsigned)entry->unlisted_methods > INLAY_FALLBACK_LEGACY)
        return inl_fail(error, INLAY_ERROR_MISUSE, "unknown fallback");
    if ((entry->flags & INLAY_UNIDENTIFIED) && method_shape(entry->method))
        return inl_fail(error, INLAY_ERROR_MISUSE, "an unidentified entry has a token, hash or id");
    return INLAY_OK;
}

static inlay_status key_by_name(const char *name, uint32_t *hash, inlay_error *error)
{
    if (!*name)
        return inl_fail(error, INLAY_ERROR_FORMAT, "a method or call needs a name, token, hash or id");
    if (!inl_name_is_whole(name))
        return inl_fail(error, INLAY_ERROR_FORMAT,
                        "\"%.200s\" has no signature, so it has no hash: give the full name, such as "
                        "\"Demo.App:Add(int,int):int\", or match it by pattern under rules",
                        name);
    *hash = inlay_name_hash(name);
    return INLAY_OK;
}

inlay_status inl_builder_fill(inlay_builder *builder, inlay_node node, const inlay_entry *entry, text_id name,
                              text_id reason, inlay_error *error)
{
    INL_TRY(check_entry(entry, error));
    struct node *filled = draft(builder, node);
    if (node == INLAY_SCRIPT) {
        filled->unlisted_calls = (uint8_t)entry->unlisted_calls;
        filled->unlisted_methods = (uint8_t)entry->unlisted_methods;
        return INLAY_OK;
    }
    uint32_t hash = entry->method.hash;
    if (!method_shape(entry->method) && !(entry->flags & INLAY_UNIDENTIFIED))
        INL_TRY(key_by_name(inl_builder_text(builder, name), &hash, error));

    filled->id = entry->method.id;
    filled->token = entry->method.token;
    filled->hash = hash;
    filled->name = name;
    filled->reason = reason;
    filled->il_size = entry->il_size;
    filled->unlisted_calls = (uint8_t)entry->unlisted_calls;
    if (filled->parent == INLAY_SCRIPT) {
        filled->place = entry->variant;
        filled->flags = entry->flags & ROOT_FLAGS;
    } else {
        filled->place = entry->flags & INLAY_ANY_OFFSET ? 0 : entry->offset;
        filled->flags = (uint16_t)entry->flags;
    }
    return INLAY_OK;
}

void inl_builder_default_fallback(inlay_builder *builder, inlay_node node, inlay_fallback fallback)
{
    struct node *filled = draft(builder, node);
    if (!filled->unlisted_calls)
        filled->unlisted_calls = (uint8_t)fallback;
    if (node == INLAY_SCRIPT && !filled->unlisted_methods)
        filled->unlisted_methods = (uint8_t)fallback;
}

inlay_status inl_builder_mark_printout(inlay_builder *builder, inlay_error *error)
{
    inl_builder_default_fallback(builder, INLAY_SCRIPT, INLAY_FALLBACK_HOST);
    return inlay_builder_attribute(builder, INLAY_SCRIPT, INLAY_KEY_PRINTOUT, "yes", error);
}

inlay_status inl_builder_settle_names(inlay_builder *builder, inlay_error *error)
{
    text_id names[STRING_BATCH];
    size_t count = builder->waiting_names.count;
    INL_TRY(inl_strings_intern_batch(&builder->strings, builder->waiting_names.texts, count, names, error));
    for (size_t i = 0; i < count; i++)
        draft(builder, builder->waiting_names.nodes[i])->name = names[i];
    builder->waiting_names.count = 0;
    return INLAY_OK;
}

inlay_status inl_builder_name_later(inlay_builder *builder, inlay_node node, struct span name,
                                    inlay_error *error)
{
    if (builder->waiting_names.count == STRING_BATCH)
        INL_TRY(inl_builder_settle_names(builder, error));
    builder->waiting_names.texts[builder->waiting_names.count] = name;
    builder->waiting_names.nodes[builder->waiting_names.count++] = node;
    return INLAY_OK;
}

inlay_status inlay_builder_set(inlay_builder *builder, inlay_node node, const inlay_entry *entry,
                               inlay_error *error)
{
    text_id name = 0;
    text_id reason = 0;
    INL_TRY(check_node(builder, node, error));
    INL_TRY(inl_builder_intern(builder, inl_span(entry->name), &name, error));
    INL_TRY(inl_builder_intern(builder, inl_span(entry->reason), &reason, error));
    return inl_builder_fill(builder, node, entry, name, reason, error);
}

inlay_status inlay_builder_add(inlay_builder *builder, inlay_node parent, const inlay_entry *entry,
                               inlay_node *node, inlay_error *error)
{
    inlay_node added = INLAY_NONE;
    INL_TRY(inl_builder_reserve(builder, parent, &added, error));
    inlay_status status = inlay_builder_set(builder, added, entry, error);
    if (status != INLAY_OK)
        builder->nodes.size -= sizeof(struct node);
    else if (node)
        *node = added;
    return status;
}

static uint64_t attribute_key(inlay_node node, text_id key)
{
    return (uint64_t)node << 32 | key;
}

static struct attribute *find_attribute(const inlay_builder *builder, inlay_node node, text_id key)
{
    struct attribute *attributes = BUFFER_ITEMS(builder->attributes, struct attribute);
    uint32_t number = draft(builder, node)->draft_attribute;
    if (number && attributes[number - 1].key != key)
        number = inl_map_get(&builder->attribute_numbers, attribute_key(node, key));
    return number ? &attributes[number - 1] : NULL;
}

bool inl_builder_attached(const inlay_builder *builder, inlay_node node, text_id key, text_id *value)
{
    const struct attribute *found = find_attribute(builder, node, key);
    *value = found ? found->value : 0;
    return found != NULL;
}

inlay_status inl_builder_attach(inlay_builder *builder, inlay_node node, text_id key, text_id value,
                                inlay_error *error)
{
    if (!key)
        return inl_fail(error, INLAY_ERROR_FORMAT, "an attribute needs a key");
    struct attribute *found = find_attribute(builder, node, key);
    if (found) {
        found->value = value;
        return INLAY_OK;
    }
    INL_TRY(check_size(builder, error));
    struct attribute added = {node, key, value};
    if (!inl_buffer_append(&builder->attributes, &added, sizeof added))
        return inl_fail_memory(error);
    uint32_t number = BUFFER_LENGTH(builder->attributes, struct attribute);
    if (!draft(builder, node)->draft_attribute) {
        draft(builder, node)->draft_attribute = number;
        return INLAY_OK;
    }
    if (inl_map_add(&builder->attribute_numbers, attribute_key(node, key), number))
        return INLAY_OK;
    builder->attributes.size -= sizeof added;
    return inl_fail_memory(error);
}

inlay_status inlay_builder_attribute(inlay_builder *builder, inlay_node node, const char *key,
                                     const char *value, inlay_error *error)
{
    text_id key_id = 0;
    text_id value_id = 0;
    INL_TRY(check_node(builder, node, error));
    INL_TRY(inl_builder_intern(builder, inl_span(key), &key_id, error));
    INL_TRY(inl_builder_intern(builder, inl_span(value), &value_id, error));
    return inl_builder_attach(builder, node, key_id, value_id, error);
}

inlay_status inlay_builder_rule(inlay_builder *builder, const inlay_rule *rule, inlay_error *error)
{
    if (!rule->callee || !*rule->callee)
        return inl_fail(error, INLAY_ERROR_FORMAT, "a rule needs a callee pattern");
    if (rule->verdict != INLAY_INLINE && rule->verdict != INLAY_NOINLINE)
        return inl_fail(error, INLAY_ERROR_FORMAT, "a rule needs a verdict, inline or noinline");
    struct rule added = {
        .offset = rule->has_offset ? rule->offset : 0,
        .verdict = (uint16_t)rule->verdict,
        .has_offset = rule->has_offset,
    };
    struct rule_path path = {.depth = rule->depth, .guard = rule->guard};
    const char *fault = inl_path_fault(rule);
    if (fault)
        return inl_fail(error, INLAY_ERROR_FORMAT, "%s", fault);
    INL_TRY(check_size(builder, error));
    INL_TRY(inl_builder_intern(builder, inl_span(rule->callee), &added.callee, error));
    INL_TRY(inl_builder_intern(builder, inl_span(rule->root), &added.root, error));
    INL_TRY(inl_builder_intern(builder, inl_span(rule->via), &path.via, error));
    if (!inl_buffer_append(&builder->paths, &path, sizeof path))
        return inl_fail_memory(error);
    if (!inl_buffer_append(&builder->rules, &added, sizeof added)) {
        builder->paths.size -= sizeof path;
        return inl_fail_memory(error);
    }
    builder->has_paths |= path.via || path.depth || path.guard;
    return INLAY_OK;
}

static inlay_status copy_methods(inlay_builder *builder, inlay_builder *other, inlay_error *error)
{
    struct strings *strings = &other->strings;
    uint32_t shift = inl_builder_node_count(builder) - 1;
    INL_TRY(inl_builder_settle_names(other, error));
    INL_TRY(inl_strings_merge(&builder->strings, strings, error));
    if (!inl_buffer_extend(&builder->nodes, other->nodes.size - sizeof(struct node)))
        return inl_fail_memory(error);
    INL_TRY(check_size(builder, error));
    for (inlay_node node = 1; node < inl_builder_node_count(other); node++) {
        if (node + STRINGS_AHEAD < inl_builder_node_count(other))
            strings_prefetch(strings, draft(other, node + STRINGS_AHEAD)->name);
        struct node *copy = draft(builder, node + shift);
        *copy = *draft(other, node);
        copy->draft_attribute = 0;
        copy->parent += copy->parent == INLAY_SCRIPT ? 0 : shift;
        copy->name = strings_new_place(strings, copy->name);
        copy->reason = strings_new_place(strings, copy->reason);
    }
    const struct attribute *attributes = BUFFER_ITEMS(other->attributes, struct attribute);
    for (uint32_t i = 0; i < BUFFER_LENGTH(other->attributes, struct attribute); i++)
        INL_TRY(inl_builder_attach(builder, attributes[i].node + shift,
                                   strings_new_place(strings, attributes[i].key),
                                   strings_new_place(strings, attributes[i].value), error));
    return INLAY_OK;
}

inlay_status inl_builder_absorb(inlay_builder *builder, inlay_builder *other, inlay_error *error)
{
    inlay_status status = copy_methods(builder, other, error);
    inlay_builder_free(other);
    return status;
}
