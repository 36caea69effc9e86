/*
 * The script, its methods, their calls and its rules are all mappings, which one loop reads key by key. Keys
 * come in any order, so a node is reserved when its mapping opens and filled in when it closes.
 */
#include "format/yaml/read.h"

#include <stdlib.h>

#include "format/lines.h"
#include "format/notify.h"
#include "format/yaml/input.h"
#include "format/yaml/keys.h"
#include "format/yaml/profiles.h"
#include "table/name.h"
#include "table/rules/path.h"

/* A mapping that is still open. */
struct frame {
    unsigned kind;       /* IN_SCRIPT, IN_METHOD, IN_CALL or IN_RULE */
    unsigned item_kind;  /* the same for the items of the list that is open in it, or 0 */
    uint32_t seen;       /* a bit for each key */
    bool lists_no_calls; /* it has "calls: []" */
    struct place place;
    inlay_node node;
    inlay_entry entry;
    text_id name, reason;
    text_id callee, root; /* of a rule */
    uint32_t depth;       /* the same */
    struct profile_reference profile;
};

struct reader {
    struct yaml_input input;
    struct buffer frames; /* of struct frame, the script's first */
    size_t reported;      /* how far progress has been reported */
    struct buffer via;    /* of the rule that is being read */
    struct profile_links profiles;
    struct buffer emptied; /* of inlay_node: those with "calls: []" before any version, which may come last */
};

enum { METHODS_NESTING = 2 }; /* the script's mapping and its list */

static size_t frame_count(const struct reader *reader)
{
    return BUFFER_LENGTH(reader->frames, struct frame);
}

static struct frame *frame_at(const struct reader *reader, size_t index)
{
    return &BUFFER_ITEMS(reader->frames, struct frame)[index];
}

static struct frame *top(const struct reader *reader)
{
    return frame_at(reader, frame_count(reader) - 1);
}

static bool has_seen(const struct frame *frame, enum key key)
{
    return frame->seen & UINT32_C(1) << key;
}

static const char *kind_name(unsigned kind)
{
    return kind == IN_SCRIPT ? "script" : kind == IN_METHOD ? "method" : kind == IN_CALL ? "call" : "rule";
}

/* A hint at the typing mistake that may have turned a key into other text, or NULL if none is visible. */
static const char *likely_typo(struct span text)
{
    if (inl_contains(text, NO_BREAK_SPACE))
        return "YAML does not take a no-break space for a space";
    struct span before_colon = inl_head(text, inl_index_of(text, ":"));
    if (before_colon.size < text.size && inl_find_key(before_colon) != KEY_COUNT)
        return "put a space after the colon";
    return NULL;
}

static inlay_status refuse_item(struct yaml_input *input, unsigned kind)
{
    const char *slip = input->event.type == YAML_SCALAR_EVENT ? likely_typo(inl_yaml_scalar(input)) : NULL;
    const char *example = kind == IN_SCRIPT ? "methods: []"
                          : kind == IN_RULE ? "callee: \"Class:Method\""
                                            : "name: \"Class:Method()\"";
    return inl_yaml_fail(input, "a %s must be a mapping, such as {%s}%s%s", kind_name(kind), example,
                         slip ? "; " : "", slip ? slip : "");
}

static inlay_status open_frame(struct reader *reader, unsigned kind, inlay_node parent)
{
    struct yaml_input *input = &reader->input;
    if (input->event.type != YAML_MAPPING_START_EVENT)
        return refuse_item(input, kind);
    struct frame frame = {.kind = kind, .place = inl_yaml_place(input)};
    if (kind == IN_METHOD || kind == IN_CALL) {
        inlay_status status = inl_builder_reserve(input->builder, parent, &frame.node, input->error);
        INL_TRY(inl_yaml_located(input, status, frame.place));
    }
    return inl_buffer_append(&reader->frames, &frame, sizeof frame) ? INLAY_OK
                                                                    : inl_fail_memory(input->error);
}

static inlay_status add_rule(struct reader *reader, const struct frame *frame)
{
    struct yaml_input *input = &reader->input;
    if (has_seen(frame, KEY_ROOT) && !frame->root)
        return inl_fail(input->error, INLAY_ERROR_FORMAT,
                        "a rule's 'root' is empty; leave it out to match every root");

    /* The builder's own strings may move while it takes the rule. */
    char *callee = strdup(inl_builder_text(input->builder, frame->callee));
    char *root = frame->root ? strdup(inl_builder_text(input->builder, frame->root)) : NULL;
    inlay_rule rule = {
        .callee = callee,
        .root = root,
        .verdict = frame->entry.flags & INLAY_FAILED ? INLAY_NOINLINE : INLAY_INLINE,
        .offset = frame->entry.offset,
        .has_offset = has_seen(frame, KEY_OFFSET),
        .via = has_seen(frame, KEY_VIA) ? inl_buffer_string(&reader->via) : NULL,
        .depth = frame->depth,
    };
    if (has_seen(frame, KEY_GUARDED))
        rule.guard = frame->entry.flags & INLAY_GUARDED ? INLAY_ONLY_GUARDED : INLAY_ONLY_UNGUARDED;
    inlay_status status = callee && !reader->via.failed && (root || !frame->root)
                              ? inlay_builder_rule(input->builder, &rule, input->error)
                              : inl_fail_memory(input->error);
    free(callee);
    free(root);
    return status;
}

static inlay_status fill_node(struct yaml_input *input, struct frame *frame)
{
    inlay_entry *entry = &frame->entry;
    bool has_identity = entry->method.token || entry->method.hash || entry->method.id;
    if (entry->flags & INLAY_UNIDENTIFIED && has_identity)
        return inl_fail(input->error, INLAY_ERROR_FORMAT,
                        "a %s with a token, hash or id is not 'unidentified'", kind_name(frame->kind));
    if (!has_identity && !(entry->flags & INLAY_UNIDENTIFIED) &&
        inl_name_is_garbled(inl_builder_text(input->builder, frame->name)))
        inl_warn(input->source->options, frame->place, GARBLED_KEY_WARNING);
    if (frame->kind == IN_CALL && !has_seen(frame, KEY_OFFSET))
        entry->flags |= INLAY_ANY_OFFSET;
    bool leaves_calls_open = frame->kind != IN_SCRIPT && !(entry->flags & INLAY_FAILED) &&
                             !has_seen(frame, KEY_CALLS) && !has_seen(frame, KEY_UNLISTED_CALLS);
    if (leaves_calls_open)
        entry->unlisted_calls = INLAY_FALLBACK_HOST;
    return inl_builder_fill(input->builder, frame->node, entry, frame->name, frame->reason, input->error);
}

/*
 * inlay writes a version into every sidecar, so one without it was typed, and leaves what it does not mention
 * to the compiler. Its "calls: []" does say something, which is to inline nothing there.
 */
static void imply_fallbacks(struct reader *reader, const struct frame *script)
{
    inlay_builder *builder = reader->input.builder;
    bool is_typed = !has_seen(script, KEY_VERSION);
    /* It is still a script of rules when the last of them has been commented out. */
    bool is_of_rules = has_seen(script, KEY_RULES) && inl_builder_node_count(builder) == 1;
    if (is_typed || is_of_rules)
        inl_builder_default_fallback(builder, INLAY_SCRIPT, INLAY_FALLBACK_HOST);
    if (!is_typed || has_seen(script, KEY_UNLISTED_CALLS))
        return;
    for (uint32_t i = 0; i < BUFFER_LENGTH(reader->emptied, inlay_node); i++)
        inl_builder_default_fallback(builder, BUFFER_ITEMS(reader->emptied, inlay_node)[i],
                                     INLAY_FALLBACK_NOINLINE);
}

static inlay_status close_frame(struct reader *reader)
{
    struct yaml_input *input = &reader->input;
    struct frame *frame = top(reader);
    inlay_status status = frame->kind == IN_RULE ? add_rule(reader, frame) : fill_node(input, frame);
    INL_TRY(inl_yaml_located(input, status, frame->place));
    if (has_seen(frame, KEY_PROFILE) &&
        !inl_buffer_append(&reader->profiles.references, &frame->profile, sizeof frame->profile))
        return inl_fail_memory(input->error);
    bool is_emptied = frame->lists_no_calls && !(frame->entry.flags & INLAY_FAILED) &&
                      !has_seen(frame_at(reader, 0), KEY_VERSION);
    if (is_emptied && !inl_buffer_append(&reader->emptied, &frame->node, sizeof frame->node))
        return inl_fail_memory(input->error);
    if (frame->kind == IN_SCRIPT)
        imply_fallbacks(reader, frame);
    reader->frames.size -= sizeof *frame;
    inl_note_progress(input->source, input->event.start_mark.index, &reader->reported);
    return INLAY_OK;
}

static inlay_status read_attribute(struct yaml_input *input, inlay_node node)
{
    struct place place = inl_yaml_place(input);
    text_id key = 0;
    text_id value = 0;
    INL_TRY(inl_yaml_text(input, &key));
    if (inl_builder_attached(input->builder, node, key, &value))
        return inl_yaml_fail(input, "the attribute '%.200s' is repeated",
                             inl_builder_text(input->builder, key));
    INL_TRY(inl_yaml_next(input));
    INL_TRY(inl_yaml_text(input, &value));
    return inl_yaml_located(input, inl_builder_attach(input->builder, node, key, value, input->error), place);
}

static inlay_status read_attributes(struct yaml_input *input, inlay_node node)
{
    if (inl_yaml_is_null(input))
        return INLAY_OK;
    if (input->event.type != YAML_MAPPING_START_EVENT)
        return inl_yaml_fail(input, "'attributes' must be a mapping, such as {key: \"value\"}");
    input->key = "attribute";
    for (;;) {
        INL_TRY(inl_yaml_next(input));
        if (input->event.type == YAML_MAPPING_END_EVENT)
            return INLAY_OK;
        INL_TRY(read_attribute(input, node));
    }
}

/* A key with nothing after it is what remains of a list whose last item was deleted. */
static inlay_status open_list(struct yaml_input *input, struct frame *frame, unsigned item_kind)
{
    if (input->event.type == YAML_SEQUENCE_START_EVENT)
        frame->item_kind = item_kind;
    else if (!inl_yaml_is_null(input))
        return inl_yaml_fail(input, "'%s' must be a list, with '- ' before each item", input->key);
    return INLAY_OK;
}

static inlay_status read_step(struct yaml_input *input, struct buffer *via)
{
    text_id step = 0;
    INL_TRY(inl_yaml_text(input, &step));
    const char *fault = inl_append_step(via, inl_span(inl_builder_text(input->builder, step)));
    return fault ? inl_yaml_fail(input, "%s", fault) : INLAY_OK;
}

/* One step, or a list of them. An empty list could be meant as any path or as none, so it is an error. */
static inlay_status read_via(struct yaml_input *input, struct buffer *via)
{
    via->size = 0;
    if (input->event.type != YAML_SEQUENCE_START_EVENT)
        return read_step(input, via);
    INL_TRY(inl_yaml_next(input));
    if (input->event.type == YAML_SEQUENCE_END_EVENT)
        return inl_yaml_fail(input, "a rule's 'via' is empty; leave it out to match every path, or write "
                                    "'depth: 1' for the root's own calls");
    while (input->event.type != YAML_SEQUENCE_END_EVENT) {
        INL_TRY(read_step(input, via));
        INL_TRY(inl_yaml_next(input));
    }
    return INLAY_OK;
}

static inlay_status read_depth(struct yaml_input *input, uint32_t *depth)
{
    INL_TRY(inl_yaml_u32(input, depth));
    return *depth ? INLAY_OK : inl_yaml_fail(input, "'depth' must be 1 or more");
}

static inlay_status read_version(struct yaml_input *input)
{
    uint32_t version = 0;
    INL_TRY(inl_yaml_u32(input, &version));
    if (version < FIRST_SIDECAR_VERSION || version > LAST_SIDECAR_VERSION)
        return inl_yaml_fail(input,
                             "the sidecar has version %u; this release of inlay reads versions %d to %d",
                             version, FIRST_SIDECAR_VERSION, LAST_SIDECAR_VERSION);
    return INLAY_OK;
}

static inlay_status read_flag(struct yaml_input *input, inlay_entry *entry, uint32_t flag, bool set_by)
{
    bool value = false;
    INL_TRY(inl_yaml_boolean(input, &value));
    if (value == set_by)
        entry->flags |= flag;
    return INLAY_OK;
}

static inlay_status read_value(struct reader *reader, enum key key)
{
    struct yaml_input *input = &reader->input;
    struct frame *frame = top(reader);
    inlay_entry *entry = &frame->entry;
    switch (key) {
    case KEY_NAME:
        return inl_yaml_text(input, &frame->name);
    case KEY_REASON:
        return inl_yaml_text(input, &frame->reason);
    case KEY_CALLEE:
        return inl_yaml_text(input, &frame->callee);
    case KEY_ROOT:
        return inl_yaml_text(input, &frame->root);
    case KEY_VIA:
        return read_via(input, &reader->via);
    case KEY_DEPTH:
        return read_depth(input, &frame->depth);
    case KEY_TOKEN:
        return inl_yaml_u32(input, &entry->method.token);
    case KEY_HASH:
        return inl_yaml_u32(input, &entry->method.hash);
    case KEY_ID:
        return inl_yaml_u64(input, &entry->method.id);
    case KEY_IL_SIZE:
        return inl_yaml_u32(input, &entry->il_size);
    case KEY_OFFSET:
        return inl_yaml_offset(input, &entry->offset);
    case KEY_VARIANT:
        return inl_yaml_variant(input, &entry->variant);
    case KEY_UNLISTED_METHODS:
        return inl_yaml_fallback(input, &entry->unlisted_methods);
    case KEY_UNLISTED_CALLS:
        return inl_yaml_fallback(input, &entry->unlisted_calls);
    case KEY_METHODS:
        return open_list(input, frame, IN_METHOD);
    case KEY_CALLS:
        return open_list(input, frame, IN_CALL);
    case KEY_RULES:
        return open_list(input, frame, IN_RULE);
    case KEY_ATTRIBUTES:
        return read_attributes(input, frame->node);
    case KEY_PROFILE:
        frame->profile = (struct profile_reference){.root = frame->node, .place = inl_yaml_place(input)};
        return inl_yaml_u32(input, &frame->profile.label);
    case KEY_PROFILES:
        return inl_read_profiles(input, &reader->profiles);
    case KEY_VERSION:
        return read_version(input);
    case KEY_INLINE:
        return read_flag(input, entry, INLAY_FAILED, false);
    default:
        return read_flag(input, entry, key_specs[key].flag, true);
    }
}

static inlay_status refuse_key(struct yaml_input *input, struct span word, unsigned kind)
{
    const char *cause = likely_typo(word);
    if (!cause && inl_contains(word, ")"))
        cause = "put names in double quotes";
    struct buffer hint = {0};
    inl_buffer_printf(&hint, "%s", cause ? cause : "its keys are");
    const char *separator = " ";
    for (enum key key = 0; key < KEY_COUNT && !cause; key++) {
        if (key_specs[key].places & kind) {
            inl_buffer_printf(&hint, "%s%s", separator, key_specs[key].word.data);
            separator = ", ";
        }
    }
    const char *text = inl_buffer_string(&hint);
    inlay_status status = text ? inl_yaml_fail(input, "a %s has no key '%.*s'; %s", kind_name(kind),
                                               inl_yaml_quoted_size(word), word.data, text)
                               : inl_fail_memory(input->error);
    inl_buffer_free(&hint);
    return status;
}

static inlay_status read_pair(struct reader *reader)
{
    struct yaml_input *input = &reader->input;
    struct frame *frame = top(reader);
    if (input->event.type != YAML_SCALAR_EVENT)
        return inl_yaml_fail(input, "a key must be a word, not a list or a mapping");
    struct span word = inl_yaml_scalar(input);
    enum key key = inl_find_key(word);
    if (key == KEY_COUNT || !(key_specs[key].places & frame->kind))
        return refuse_key(input, word, frame->kind);
    input->key = key_specs[key].word.data;
    if (has_seen(frame, key))
        return inl_yaml_fail(input, "the key '%s' is repeated in this %s", input->key,
                             kind_name(frame->kind));
    frame->seen |= UINT32_C(1) << key;
    INL_TRY(inl_yaml_next(input));
    return read_value(reader, key);
}

static inlay_status read_event(struct reader *reader)
{
    INL_TRY(inl_yaml_next(&reader->input));
    struct frame *frame = top(reader);
    yaml_event_type_t type = reader->input.event.type;
    if (!frame->item_kind)
        return type == YAML_MAPPING_END_EVENT ? close_frame(reader) : read_pair(reader);
    if (type != YAML_SEQUENCE_END_EVENT)
        return open_frame(reader, frame->item_kind, frame->node);
    frame->lists_no_calls =
        frame->item_kind == IN_CALL && inl_builder_node_count(reader->input.builder) == frame->node + 1;
    frame->item_kind = 0;
    return INLAY_OK;
}

static bool may_drop_method(const struct reader *reader)
{
    return reader->input.source->options->flags & INLAY_LENIENT && !inl_yaml_is_stuck(&reader->input) &&
           frame_at(reader, 0)->item_kind == IN_METHOD;
}

/* Turns the error into a warning, and moves past the method that it is in. */
static inlay_status drop_method(struct reader *reader)
{
    struct yaml_input *input = &reader->input;
    inl_warn_dropped(input->source, "method", input->error);
    if (frame_count(reader) > 1)
        inl_builder_drop(input->builder, frame_at(reader, 1)->node);
    reader->frames.size = sizeof(struct frame);
    while (input->nesting > METHODS_NESTING) {
        inlay_status status = inl_yaml_next(input);
        if (status != INLAY_OK && (status != INLAY_ERROR_FORMAT || inl_yaml_is_stuck(input)))
            return status;
    }
    return INLAY_OK;
}

static inlay_status read_stream(struct reader *reader)
{
    struct yaml_input *input = &reader->input;
    INL_TRY(inl_yaml_next(input)); /* the start of the stream */
    INL_TRY(inl_yaml_next(input)); /* and of its document */
    INL_TRY(inl_yaml_next(input));
    INL_TRY(open_frame(reader, IN_SCRIPT, INLAY_SCRIPT));
    while (frame_count(reader)) {
        inlay_status status = read_event(reader);
        if (status == INLAY_ERROR_FORMAT && may_drop_method(reader))
            status = drop_method(reader);
        INL_TRY(status);
    }
    INL_TRY(inl_yaml_next(input)); /* the end of the document */
    INL_TRY(inl_yaml_next(input));
    if (input->event.type != YAML_STREAM_END_EVENT)
        return inl_yaml_fail(input, "a second YAML document starts here; a sidecar is only one");
    return inl_link_profiles(input, &reader->profiles);
}

inlay_status inl_yaml_read(struct source *source, inlay_builder *builder, inlay_error *error)
{
    struct reader reader = {.input = {.source = source, .builder = builder, .error = error}};
    INL_TRY(inl_yaml_open(&reader.input));
    inlay_status status = read_stream(&reader);
    inl_yaml_close(&reader.input);
    inl_buffer_free(&reader.frames);
    inl_buffer_free(&reader.emptied);
    inl_buffer_free(&reader.via);
    inl_profile_links_free(&reader.profiles);
    return status;
}
