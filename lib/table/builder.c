#include "table/builder.h"

#include <stdlib.h>

#include "table/builder_state.h"
#include "table/name.h"
#include "table/rules/path.h"

static inlay_status check_node(const inlay_builder *builder, inlay_node node, inlay_error *error)
{
    if (node >= inl_builder_node_count(builder))
        return inl_fail(error, INLAY_ERROR_MISUSE, "the builder has no node %u", node);
    return INLAY_OK;
}

static inlay_status check_size(const inlay_builder *builder, inlay_error *error)
{
    return builder_is_full(builder) ? inl_fail(error, INLAY_ERROR_LIMIT, TABLE_LIMIT_MESSAGE) : INLAY_OK;
}

inlay_status inlay_builder_new(inlay_builder **builder, inlay_error *error)
{
    *builder = calloc(1, sizeof **builder);
    if (*builder && inl_buffer_append(&(*builder)->nodes, &(struct node){0}, sizeof(struct node))) {
        (*builder)->first_draft = 1;
        return INLAY_OK;
    }
    free(*builder);
    *builder = NULL;
    return inl_fail_memory(error);
}

static void free_attributes(struct attribute_list *list)
{
    inl_buffer_free(&list->items);
    inl_map_free(&list->numbers);
}

void inlay_builder_free(inlay_builder *builder)
{
    if (!builder)
        return;
    inl_buffer_free(&builder->nodes);
    free_attributes(&builder->attributes);
    free_attributes(&builder->script_attributes);
    inl_buffer_free(&builder->rules);
    inl_buffer_free(&builder->paths);
    inl_strings_free(&builder->strings);
    inl_buffer_free(&builder->waiting_names);
    inl_buffer_free(&builder->copied_names);
    inl_strings_free(&builder->placed);
    inl_buffer_free(&builder->scratch);
    free(builder);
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
    uint16_t depth = (uint16_t)(builder_node(builder, parent)->draft_depth + 1);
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
    builder_node(builder, node)->draft_is_dropped = true;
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
    struct node *filled = builder_node(builder, node);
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
    struct node *filled = builder_node(builder, node);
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

text_id inl_builder_copy_name_for_later(inlay_builder *builder, struct span name)
{
    enum { ROOM = 32 << 10 };
    _Static_assert((int)ROOM <= (int)INLAY_MAX_TEXT, "a name that fits is not too long");
    struct buffer *copies = &builder->copied_names;
    if (!copies->data)
        inl_buffer_reserve(copies, ROOM);
    /* The buffer never grows, since that would move the earlier names. */
    if (copies->data && name.size && name.size < ROOM - copies->size && !memchr(name.data, '\0', name.size)) {
        name.data = memcpy(copies->data + copies->size, name.data, name.size);
        copies->size += name.size;
        return builder_name_later(builder, name);
    }
    text_id interned = 0;
    return inl_builder_intern(builder, name, &interned, NULL) == INLAY_OK ? interned : 0;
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

/* Where a search for an attribute ended. */
struct attribute_search {
    uint32_t found;      /* its position plus 1, or 0 */
    bool needs_no_entry; /* if it were added now, scanning would find it */
};

INL_INLINE struct attribute_search find_attribute(const inlay_builder *builder, inlay_node node, text_id key)
{
    const struct attribute_list *list =
        node == INLAY_SCRIPT ? &builder->script_attributes : &builder->attributes;
    const struct attribute *items = BUFFER_ITEMS(list->items, struct attribute);
    uint32_t count = BUFFER_LENGTH(list->items, struct attribute);
    uint32_t first = builder_node(builder, node)->draft_attribute;
    if (!first)
        return (struct attribute_search){.needs_no_entry = true};
    for (uint32_t number = first; number < first + SCANNED_ATTRIBUTES; number++) {
        if (number > count)
            return (struct attribute_search){.needs_no_entry = true};
        if (items[number - 1].node != node)
            break;
        if (items[number - 1].key == key)
            return (struct attribute_search){.found = number};
    }
    return (struct attribute_search){.found = inl_map_get(&list->numbers, attribute_key(node, key))};
}

static struct attribute *attribute_at(const inlay_builder *builder, inlay_node node, uint32_t number)
{
    const struct attribute_list *list =
        node == INLAY_SCRIPT ? &builder->script_attributes : &builder->attributes;
    return &BUFFER_ITEMS(list->items, struct attribute)[number - 1];
}

INL_INLINE bool add_attribute(inlay_builder *builder, struct attribute added, struct attribute_search search)
{
    struct attribute_list *list =
        added.node == INLAY_SCRIPT ? &builder->script_attributes : &builder->attributes;
    uint32_t number = BUFFER_LENGTH(list->items, struct attribute) + 1;
    struct attribute *item = inl_buffer_extend(&list->items, sizeof *item);
    if (!item)
        return false;
    *item = added;
    if (!builder_node(builder, added.node)->draft_attribute)
        builder_node(builder, added.node)->draft_attribute = number;
    if (search.needs_no_entry || inl_map_add(&list->numbers, attribute_key(added.node, added.key), number))
        return true;
    list->items.size -= sizeof added;
    return false;
}

bool inl_builder_attached(const inlay_builder *builder, inlay_node node, text_id key, text_id *value)
{
    uint32_t found = find_attribute(builder, node, key).found;
    *value = found ? attribute_at(builder, node, found)->value : 0;
    return found != 0;
}

bool inl_builder_attach_new(inlay_builder *builder, inlay_node node, text_id key, text_id value)
{
    struct attribute_search search = find_attribute(builder, node, key);
    return !search.found && !builder_is_full(builder) &&
           add_attribute(builder, (struct attribute){node, key, value}, search);
}

inlay_status inl_builder_attach(inlay_builder *builder, inlay_node node, text_id key, text_id value,
                                inlay_error *error)
{
    if (!key)
        return inl_fail(error, INLAY_ERROR_FORMAT, "an attribute needs a key");
    struct attribute_search search = find_attribute(builder, node, key);
    if (search.found) {
        attribute_at(builder, node, search.found)->value = value;
        return INLAY_OK;
    }
    INL_TRY(check_size(builder, error));
    return add_attribute(builder, (struct attribute){node, key, value}, search) ? INLAY_OK
                                                                                : inl_fail_memory(error);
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
