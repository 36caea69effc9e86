/* A call with no calls of its own is one line, in flow style; everything else is a block. */
#include "format/yaml/write.h"

#include <yaml.h>

#include "base/escape.h"
#include "format/digits.h"
#include "format/traverse.h"
#include "format/yaml/keys.h"
#include "format/yaml/profiles.h"
#include "table/layout.h"
#include "table/name.h"
#include "table/rules/path.h"

/* With valid events, and output that only goes to a buffer, nothing but an allocation can fail. */
struct writer {
    struct output *output;
    yaml_emitter_t emitter;
    yaml_event_t event; /* the one being made */
    struct buffer escaped;
    struct profile_labels labels;
    bool failed;
};

static int take_output(void *pending, unsigned char *bytes, size_t size)
{
    return inl_buffer_append(pending, bytes, size);
}

/*
 * `made` is the result of the event's initialiser. The emitter owns the event afterwards, even if it fails.
 */
static void emit(struct writer *writer, int made)
{
    if (made && writer->failed)
        yaml_event_delete(&writer->event);
    else if (!made || !yaml_emitter_emit(&writer->emitter, &writer->event))
        writer->failed = true;
}

static void open_mapping(struct writer *writer, bool on_one_line)
{
    yaml_mapping_style_t style = on_one_line ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
    emit(writer, yaml_mapping_start_event_initialize(&writer->event, NULL, NULL, true, style));
}

static void close_mapping(struct writer *writer)
{
    emit(writer, yaml_mapping_end_event_initialize(&writer->event));
}

static void write_scalar(struct writer *writer, struct span text, yaml_scalar_style_t style)
{
    emit(writer, yaml_scalar_event_initialize(&writer->event, NULL, NULL, (const yaml_char_t *)text.data,
                                              (int)text.size, true, true, style));
}

/* Always quoted: the emitter would leave `no` and `06000004` bare, and other readers would change them. */
static void write_quoted(struct writer *writer, const char *text)
{
    writer->escaped.size = 0;
    inl_append_escaped(&writer->escaped, text);
    const char *escaped = inl_buffer_string(&writer->escaped);
    if (escaped)
        write_scalar(writer, (struct span){escaped, writer->escaped.size}, YAML_DOUBLE_QUOTED_SCALAR_STYLE);
    else
        writer->failed = true;
}

static void write_key(struct writer *writer, enum key key)
{
    write_scalar(writer, key_specs[key].word, YAML_PLAIN_SCALAR_STYLE);
}

static void open_sequence(struct writer *writer)
{
    emit(writer,
         yaml_sequence_start_event_initialize(&writer->event, NULL, NULL, true, YAML_ANY_SEQUENCE_STYLE));
}

static void open_list(struct writer *writer, enum key key)
{
    write_key(writer, key);
    open_sequence(writer);
}

static void close_list(struct writer *writer)
{
    emit(writer, yaml_sequence_end_event_initialize(&writer->event));
}

/* These write a key with its value, and nothing if the value is empty, NULL or 0. */

static void write_word(struct writer *writer, enum key key, struct span word)
{
    if (word.size) {
        write_key(writer, key);
        write_scalar(writer, word, YAML_PLAIN_SCALAR_STYLE);
    }
}

static void write_text(struct writer *writer, enum key key, const char *text)
{
    if (text) {
        write_key(writer, key);
        write_quoted(writer, text);
    }
}

static void write_decimal(struct writer *writer, enum key key, uint32_t value)
{
    struct digits digits;
    if (value)
        write_word(writer, key, inl_decimal(&digits, value));
}

static void write_hex(struct writer *writer, enum key key, uint64_t value, size_t width)
{
    struct digits digits;
    if (value)
        write_word(writer, key, inl_prefixed_hex(&digits, value, width));
}

static void write_fallback(struct writer *writer, enum key key, inlay_fallback fallback)
{
    write_word(writer, key, inl_span(inlay_fallback_text(fallback)));
}

static void write_offset(struct writer *writer, uint32_t offset)
{
    struct digits digits;
    write_word(writer, KEY_OFFSET,
               offset == INLAY_UNKNOWN_OFFSET ? inl_span(UNKNOWN_OFFSET_WORD) : inl_decimal(&digits, offset));
}

/* Leaves out the parts of the node's profile. */
static void write_attributes(struct writer *writer, inlay_node node, uint32_t profile_parts)
{
    const inlay_table *table = writer->output->table;
    if (!inlay_node_attribute(table, node, profile_parts).key)
        return;
    write_key(writer, KEY_ATTRIBUTES);
    open_mapping(writer, node != INLAY_SCRIPT);
    inlay_attribute attribute;
    for (uint32_t i = 0; (attribute = inlay_node_attribute(table, node, i)).key; i++) {
        if (inl_is_profile_part(attribute.key, profile_parts))
            continue;
        write_quoted(writer, attribute.key);
        write_quoted(writer, attribute.value);
    }
    close_mapping(writer);
}

/* Returns how many parts the label stands for. */
static uint32_t write_profile_label(struct writer *writer, inlay_node root)
{
    struct profile profile;
    inl_profile_of(writer->output->table, root, &profile);
    if (!profile.part_count)
        return 0;
    struct digits digits;
    uint32_t label = 0;
    writer->failed |= !inl_label_profile(&writer->labels, writer->output->table, root, &label);
    write_word(writer, KEY_PROFILE, inl_prefixed_hex(&digits, label, DIGITS_32));
    return profile.part_count;
}

/* Whether a reader would compute the same identity from the name alone. */
static bool name_is_enough(const inlay_entry *entry)
{
    return !entry->method.token && !entry->method.id && entry->name && inl_name_is_whole(entry->name) &&
           entry->method.hash == inlay_name_hash(entry->name);
}

static void write_details(struct writer *writer, const inlay_entry *entry)
{
    write_text(writer, KEY_REASON, entry->reason);
    for (enum key key = 0; key < KEY_COUNT; key++) {
        if (entry->flags & key_specs[key].flag)
            write_word(writer, key, inl_span("true"));
    }
    write_decimal(writer, KEY_IL_SIZE, entry->il_size);
    write_hex(writer, KEY_TOKEN, entry->method.token, DIGITS_32);
    write_hex(writer, KEY_HASH, name_is_enough(entry) ? 0 : entry->method.hash, DIGITS_32);
    write_hex(writer, KEY_ID, entry->method.id, DIGITS_64);
}

static void open_node(struct writer *writer, const struct traversal *walk)
{
    inlay_entry entry = inlay_node_entry(walk->table, walk->node);
    bool is_call = walk->depth > 0;
    bool is_leaf = inlay_node_child(walk->table, walk->node) == INLAY_NONE;
    bool failed = entry.flags & INLAY_FAILED;
    char variant[INLAY_VARIANT_TEXT_SIZE];

    open_mapping(writer, is_call && is_leaf);
    write_text(writer, KEY_NAME, entry.name);
    if (entry.variant)
        write_text(writer, KEY_VARIANT, inlay_variant_text(entry.variant, variant));
    if (is_call && !(entry.flags & INLAY_ANY_OFFSET))
        write_offset(writer, entry.offset);
    if (failed)
        write_word(writer, KEY_INLINE, inl_span("false"));
    write_details(writer, &entry);
    uint32_t profile_parts = is_call ? 0 : write_profile_label(writer, walk->node);
    write_attributes(writer, walk->node, profile_parts);

    /* Omitting the calls leaves them to the JIT. */
    if (is_leaf && !failed && entry.unlisted_calls == INLAY_FALLBACK_HOST)
        return;
    write_fallback(writer, KEY_UNLISTED_CALLS, entry.unlisted_calls);
    if (is_leaf && failed)
        return;
    open_list(writer, KEY_CALLS);
    if (is_leaf)
        close_list(writer);
}

static void write_method(struct writer *writer, inlay_node root)
{
    struct traversal walk = {.table = writer->output->table, .node = root};
    do {
        if (!walk.leaving) {
            open_node(writer, &walk);
            continue;
        }
        if (inlay_node_child(walk.table, walk.node) != INLAY_NONE)
            close_list(writer);
        close_mapping(writer);
    } while (!writer->failed && inl_traverse_next(&walk));
}

static void write_via(struct writer *writer, struct span via)
{
    struct buffer text = {0};
    open_list(writer, KEY_VIA);
    while (via.size) {
        struct span step = inl_take_step(&via);
        text.size = 0;
        inl_buffer_append(&text, step.data, step.size);
        const char *terminated = inl_buffer_string(&text);
        if (terminated)
            write_quoted(writer, terminated);
    }
    close_list(writer);
    writer->failed |= text.failed;
    inl_buffer_free(&text);
}

static void write_rules(struct writer *writer)
{
    inlay_rule rule;
    open_list(writer, KEY_RULES);
    for (uint32_t i = 0; (rule = inlay_table_rule(writer->output->table, i)).callee; i++) {
        open_mapping(writer, true);
        write_text(writer, KEY_CALLEE, rule.callee);
        write_text(writer, KEY_ROOT, rule.root);
        if (rule.via)
            write_via(writer, inl_span(rule.via));
        write_decimal(writer, KEY_DEPTH, rule.depth);
        if (rule.guard)
            write_word(writer, KEY_GUARDED, inl_span(rule.guard == INLAY_ONLY_GUARDED ? "true" : "false"));
        if (rule.has_offset)
            write_offset(writer, rule.offset);
        write_word(writer, KEY_INLINE, inl_span(rule.verdict == INLAY_INLINE ? "true" : "false"));
        close_mapping(writer);
    }
    close_list(writer);
}

static void write_profile(struct writer *writer, struct labelled_profile labelled)
{
    struct digits digits;
    struct profile profile;
    inl_profile_of(writer->output->table, labelled.root, &profile);
    write_scalar(writer, inl_prefixed_hex(&digits, labelled.label, DIGITS_32), YAML_PLAIN_SCALAR_STYLE);
    if (profile.part_count > 1)
        open_sequence(writer);
    for (uint32_t i = 0; i < profile.part_count; i++)
        write_quoted(writer, profile.parts[i]);
    if (profile.part_count > 1)
        close_list(writer);
}

static inlay_status write_profiles(struct writer *writer)
{
    uint32_t count = BUFFER_LENGTH(writer->labels.profiles, struct labelled_profile);
    if (!count)
        return INLAY_OK;
    write_key(writer, KEY_PROFILES);
    open_mapping(writer, false);
    for (uint32_t i = 0; i < count && !writer->failed; i++) {
        write_profile(writer, BUFFER_ITEMS(writer->labels.profiles, struct labelled_profile)[i]);
        INL_TRY(inl_output_flush(writer->output));
    }
    close_mapping(writer);
    return INLAY_OK;
}

static uint32_t version_needed(const inlay_table *table)
{
    if (table_has_paths(table))
        return PATHS_SIDECAR_VERSION;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        if (inlay_node_value(table, root, INLAY_KEY_PROFILE))
            return PROFILES_SIDECAR_VERSION;
    }
    return FIRST_SIDECAR_VERSION;
}

static inlay_status write_script(struct writer *writer)
{
    const inlay_table *table = writer->output->table;
    inlay_entry script = inlay_node_entry(table, INLAY_SCRIPT);
    emit(writer, yaml_stream_start_event_initialize(&writer->event, YAML_UTF8_ENCODING));
    emit(writer, yaml_document_start_event_initialize(&writer->event, NULL, NULL, NULL, true));
    open_mapping(writer, false);
    write_decimal(writer, KEY_VERSION, version_needed(table));
    write_fallback(writer, KEY_UNLISTED_METHODS, script.unlisted_methods);
    write_fallback(writer, KEY_UNLISTED_CALLS, script.unlisted_calls);
    write_attributes(writer, INLAY_SCRIPT, 0);
    if (inlay_table_rule(table, 0).callee)
        write_rules(writer);

    open_list(writer, KEY_METHODS);
    inlay_node root = inlay_node_child(table, INLAY_SCRIPT);
    for (; root != INLAY_NONE && !writer->failed; root = inlay_node_next(table, root)) {
        write_method(writer, root);
        INL_TRY(inl_output_end_method(writer->output));
    }
    close_list(writer);
    INL_TRY(write_profiles(writer));
    close_mapping(writer);
    emit(writer, yaml_document_end_event_initialize(&writer->event, true));
    emit(writer, yaml_stream_end_event_initialize(&writer->event));
    return writer->failed ? inl_fail_memory(writer->output->error) : INLAY_OK;
}

inlay_status inl_yaml_write(struct output *output)
{
    struct writer writer = {.output = output};
    if (!yaml_emitter_initialize(&writer.emitter))
        return inl_fail_memory(output->error);
    yaml_emitter_set_output(&writer.emitter, take_output, &output->pending);
    yaml_emitter_set_unicode(&writer.emitter, true);
    yaml_emitter_set_width(&writer.emitter, -1);
    inlay_status status = write_script(&writer);
    yaml_emitter_delete(&writer.emitter);
    inl_buffer_free(&writer.escaped);
    inl_profile_labels_free(&writer.labels);
    return status;
}
