/* Reading libyaml's events one at a time, and converting them to the sidecar's kinds of value. */
#ifndef INLAY_FORMAT_YAML_INPUT_H
#define INLAY_FORMAT_YAML_INPUT_H

#include <yaml.h>

#include "format/source.h"
#include "table/builder.h"

struct yaml_input {
    struct source *source;
    inlay_builder *builder;
    inlay_error *error;
    yaml_parser_t parser;
    yaml_event_t event; /* the current one */
    uint32_t nesting;   /* lists and mappings that are open after it */
    const char *key;    /* whose value is being read, for messages */

    /* Counts of the bytes that the parser has been given. */
    size_t fed, fed_at_event, next_check;
    bool is_value_too_long;
};

/* Set `source`, `builder` and `error` first, and zero the rest. On success, call inl_yaml_close later. */
inlay_status inl_yaml_open(struct yaml_input *input);
void inl_yaml_close(struct yaml_input *input);

/* Moves to the next event. Aliases and unknown tags are errors. */
inlay_status inl_yaml_next(struct yaml_input *input);

/* Whether the YAML syntax is broken, so that no more events can follow. */
static inline bool inl_yaml_is_stuck(const struct yaml_input *input)
{
    return input->parser.error != YAML_NO_ERROR;
}

/* Where the current event starts. */
struct place inl_yaml_place(const struct yaml_input *input);

#define inl_yaml_fail(input, ...)                                                                            \
    inl_fail_at((input)->error, INLAY_ERROR_FORMAT, inl_yaml_place(input), __VA_ARGS__)

/* If `status` is a failure from the builder, adds `place` to its message. */
inlay_status inl_yaml_located(const struct yaml_input *input, inlay_status status, struct place place);

/* The text of the current event, which must be a scalar. */
static inline struct span inl_yaml_scalar(const struct yaml_input *input)
{
    return (struct span){(const char *)input->event.data.scalar.value, input->event.data.scalar.length};
}

/* How much of a scalar a message quotes, for "%.*s". */
static inline int inl_yaml_quoted_size(struct span text)
{
    return text.size < 200 ? (int)text.size : 200;
}

bool inl_yaml_is_null(const struct yaml_input *input);

/* These read the current event as the value of `input->key`. */
inlay_status inl_yaml_text(struct yaml_input *input, text_id *text);
inlay_status inl_yaml_boolean(struct yaml_input *input, bool *value);
inlay_status inl_yaml_u64(struct yaml_input *input, uint64_t *value);
inlay_status inl_yaml_u32(struct yaml_input *input, uint32_t *value);
inlay_status inl_yaml_offset(struct yaml_input *input, uint32_t *offset);
inlay_status inl_yaml_variant(struct yaml_input *input, uint32_t *variant);
inlay_status inl_yaml_fallback(struct yaml_input *input, inlay_fallback *fallback);

#endif
