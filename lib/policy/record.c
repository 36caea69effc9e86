/*
 * Children may be reported before their parent, whose failure then voids them, so the tree is built only at
 * the end. Until then `sites` is an array by attempt number, in which a parent comes before its children, and
 * `attributes` is a run of attempt numbers, each followed by a key and a value with their NULs.
 */
#include "policy/record.h"

#include "policy/recorder.h"
#include "table/finish.h"

/* All zero for an attempt that was not reported. The root is site 0. */
struct site {
    inlay_call call;
    const char *reason;
    size_t parent;
    inlay_decision decision;
    inlay_node node; /* once it is in the builder */
    uint32_t depth;  /* the same */
};

/* A method that exceeds a limit is recorded without the part that does, so that it does not vanish. */
struct draft {
    inlay_builder *builder;
    bool is_too_deep, has_long_text;
};

static struct site *make_site(struct compilation *compilation, size_t number)
{
    struct buffer *sites = &compilation->sites;
    size_t needed = (number + 1) * sizeof(struct site);
    if (needed > sites->size) {
        size_t extra = needed - sites->size;
        void *room = inl_buffer_extend(sites, extra);
        if (!room)
            return NULL;
        memset(room, 0, extra);
    }
    return BUFFER_ITEMS(*sites, struct site) + number;
}

static void keep_attribute(struct compilation *compilation, size_t number, const char *key, const char *value)
{
    inl_buffer_append(&compilation->attributes, &number, sizeof number);
    inl_buffer_append(&compilation->attributes, key, strlen(key) + 1);
    inl_buffer_append(&compilation->attributes, value, strlen(value) + 1);
}

void inlay_record_attribute(inlay_compilation *compilation, const inlay_attempt *attempt, const char *key,
                            const char *value)
{
    struct compilation *self = (struct compilation *)compilation;
    if (self->policy->recorder)
        keep_attribute(self, attempt ? ((const struct attempt *)attempt)->number : 0, key, value);
}

void inl_record_attempt(const struct attempt *attempt)
{
    struct compilation *compilation = attempt->compilation;
    inlay_decision decision = attempt->state.decision;
    if (attempt->state.prejit && decision != INLAY_UNDECIDED) {
        keep_attribute(compilation, 0, INLAY_KEY_PREJIT_DECISION, inl_decision_text(decision));
        if (attempt->reason)
            keep_attribute(compilation, 0, INLAY_KEY_PREJIT_OBSERVATION, attempt->reason);
    } else if (inl_is_decided(decision)) {
        struct site *site = make_site(compilation, attempt->number);
        if (site)
            *site = (struct site){attempt->call, attempt->reason, attempt->parent_number,
                                  decision,      INLAY_NONE,      0};
    }
}

static bool is_identified(inlay_method method)
{
    return method.token || method.hash || method.id;
}

static const char *unless_too_long(struct draft *draft, const char *text)
{
    bool is_too_long = text && strlen(text) > INLAY_MAX_TEXT;
    draft->has_long_text |= is_too_long;
    return is_too_long ? NULL : text;
}

static inlay_status add_site(const struct compilation *compilation, struct draft *draft, inlay_node parent,
                             struct site *site, inlay_error *error)
{
    const inlay_call *call = &site->call;
    bool inlined = site->decision == INLAY_SUCCESS;
    bool signature = inlined || !is_identified(call->method);
    inlay_entry entry = {
        .method = call->method,
        .name = inl_method_name(compilation, call->handle, signature),
        .reason = site->reason,
        .offset = call->offset,
        .variant = call->variant,
        .il_size = call->il_size,
        .flags = (call->flags & CALL_FLAGS) | (inlined ? 0 : INLAY_FAILED),
    };
    if (signature && entry.name && !entry.method.hash)
        entry.method.hash = inlay_name_hash(entry.name);
    if (!is_identified(entry.method))
        entry.flags |= INLAY_UNIDENTIFIED;
    entry.name = unless_too_long(draft, entry.name);
    entry.reason = unless_too_long(draft, entry.reason);
    return inlay_builder_add(draft->builder, parent, &entry, &site->node, error);
}

static inlay_status add_attributes(const struct buffer *attributes, struct draft *draft,
                                   const struct site *sites, inlay_error *error)
{
    for (size_t at = 0; at < attributes->size;) {
        size_t number;
        memcpy(&number, attributes->data + at, sizeof number);
        const char *key = attributes->data + at + sizeof number;
        const char *value = key + strlen(key) + 1;
        at = (size_t)(value - attributes->data) + strlen(value) + 1;
        if (sites[number].node != INLAY_NONE && unless_too_long(draft, key) && unless_too_long(draft, value))
            INL_TRY(inlay_builder_attribute(draft->builder, sites[number].node, key, value, error));
    }
    return INLAY_OK;
}

static inlay_status describe_excess(const struct draft *draft, inlay_error *error)
{
    if (draft->is_too_deep)
        return inl_fail(error, INLAY_ERROR_LIMIT, "calls are nested deeper than the limit of %d",
                        INLAY_MAX_DEPTH);
    if (draft->has_long_text)
        return inl_fail(error, INLAY_ERROR_LIMIT, "a name or value is longer than the limit of %d bytes",
                        INLAY_MAX_TEXT);
    return INLAY_OK;
}

static inlay_status add_tree(struct compilation *compilation, struct draft *draft, inlay_error *error)
{
    if (!make_site(compilation, compilation->attempt_count) || compilation->sites.failed ||
        compilation->attributes.failed)
        return inl_fail_memory(error);
    struct site *sites = BUFFER_ITEMS(compilation->sites, struct site);
    sites[0] = (struct site){.call = compilation->root.call, .decision = INLAY_SUCCESS};
    INL_TRY(add_site(compilation, draft, INLAY_SCRIPT, &sites[0], error));
    for (size_t i = 1; i <= compilation->attempt_count; i++) {
        const struct site *parent = &sites[sites[i].parent];
        if (!inl_is_decided(sites[i].decision) || parent->decision != INLAY_SUCCESS ||
            parent->node == INLAY_NONE)
            continue;
        sites[i].depth = parent->depth + 1;
        if (sites[i].depth > INLAY_MAX_DEPTH)
            draft->is_too_deep = true;
        else
            INL_TRY(add_site(compilation, draft, parent->node, &sites[i], error));
    }
    INL_TRY(add_attributes(&compilation->attributes, draft, sites, error));
    inlay_error excess;
    if (describe_excess(draft, &excess) == INLAY_OK)
        return INLAY_OK;
    return inlay_builder_attribute(draft->builder, sites[0].node, INLAY_KEY_OVER_LIMIT, excess.message,
                                   error);
}

inlay_status inl_record_finish(struct compilation *compilation, inlay_error *error)
{
    struct draft draft = {0};
    INL_TRY(inlay_builder_new(&draft.builder, error));
    inlay_status status = add_tree(compilation, &draft, error);
    if (status != INLAY_OK) {
        inlay_builder_free(draft.builder);
        return status;
    }
    inlay_table *table;
    INL_TRY(inl_builder_finish_unindexed(draft.builder, &table, error));
    status = inl_recorder_append(compilation->policy->recorder, table, error);
    inlay_table_free(table);
    return status == INLAY_OK ? describe_excess(&draft, error) : status;
}
