#include "format/yaml/input.h"

#include "base/escape.h"
#include "base/number.h"
#include "format/lines.h"
#include "format/yaml/keys.h"
#include "table/words.h"

/* A mapping and a list for each call, and a few around them. libyaml slows down with every level. */
enum { MAX_NESTING = 2 * INLAY_MAX_DEPTH + 8 };

enum {
    FEED_SIZE = 16 * 1024,
    MAX_SPELLING = 16 * INLAY_MAX_TEXT /* room for the longest value, all in escapes */
};

static bool is_white(char c)
{
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

/* Counts the bytes that are not white space and cannot be in a comment. Those two may have any length. */
static size_t count_content(struct span text)
{
    size_t count = 0;
    while (text.size) {
        struct span line = inl_take_line(&text);
        for (size_t i = 0; i < line.size; i++) {
            if (line.data[i] == '#' && (i == 0 || is_white(line.data[i - 1])))
                break;
            count += !is_white(line.data[i]);
        }
    }
    return count;
}

/* libyaml copies a whole scalar before reporting it, so an oversized one has to be stopped here. */
static int feed(void *state, unsigned char *room, size_t size, size_t *given)
{
    struct yaml_input *input = state;
    struct span text = input->source->text;
    if (input->fed > input->next_check) {
        /* At its last event, the parser may not have scanned all the input that it had been given. */
        size_t from =
            input->fed_at_event > 2 * (size_t)FEED_SIZE ? input->fed_at_event - 2 * (size_t)FEED_SIZE : 0;
        input->is_value_too_long = count_content(inl_tail(inl_head(text, input->fed), from)) > MAX_SPELLING;
        input->next_check = input->fed + (input->fed - from); /* doubling keeps the checks linear */
    }
    struct span piece = inl_at_most(inl_tail(text, input->fed), size < FEED_SIZE ? size : FEED_SIZE);
    memcpy(room, piece.data, piece.size);
    input->fed += piece.size;
    *given = piece.size;
    return !input->is_value_too_long;
}

inlay_status inl_yaml_open(struct yaml_input *input)
{
    if (!yaml_parser_initialize(&input->parser))
        return inl_fail_memory(input->error);
    yaml_parser_set_encoding(&input->parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input(&input->parser, feed, input);
    return INLAY_OK;
}

void inl_yaml_close(struct yaml_input *input)
{
    yaml_event_delete(&input->event);
    yaml_parser_delete(&input->parser);
}

static struct place place_of(const struct yaml_input *input, yaml_mark_t mark)
{
    return (struct place){input->source->name, (uint32_t)mark.line + 1, (uint32_t)mark.column + 1};
}

struct place inl_yaml_place(const struct yaml_input *input)
{
    return place_of(input, input->event.start_mark);
}

inlay_status inl_yaml_located(const struct yaml_input *input, inlay_status status, struct place place)
{
    if (status != INLAY_OK)
        inl_locate(input->error, place);
    return status;
}

/* libyaml's messages do not explain common typing mistakes, so look for them in the line where it stopped. */
static const char *syntax_hint(const struct yaml_input *input)
{
    struct span rest = input->source->text;
    for (size_t skipped = 0; skipped < input->parser.problem_mark.line && rest.size; skipped++)
        inl_take_line(&rest);
    struct span line = inl_take_line(&rest);
    if (inl_starts_with(line, "```"))
        return "; remove this Markdown code fence";
    struct span indentation = inl_head(line, (size_t)(inl_without_blanks(line).data - line.data));
    if (inl_contains(indentation, "\t"))
        return "; YAML is indented with spaces, not tabs";
    if (inl_contains(line, NO_BREAK_SPACE))
        return "; the line has a no-break space, which YAML does not take for a space";
    if (!inl_contains(line, "\"") && (inl_contains(line, "(") || inl_contains(line, "*")))
        return "; put names and patterns in double quotes";
    return "";
}

static inlay_status parser_failure(struct yaml_input *input, yaml_mark_t last_event_end)
{
    const yaml_parser_t *parser = &input->parser;
    struct source *source = input->source;
    if (input->is_value_too_long)
        return inl_fail_at(input->error, INLAY_ERROR_LIMIT, place_of(input, last_event_end),
                           "the next name or value exceeds the limit of 64 KiB");
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return inl_fail_memory(input->error);
    if (parser->error == YAML_READER_ERROR) {
        size_t at = parser->problem_offset < source->text.size ? parser->problem_offset : source->text.size;
        return inl_fail_at(input->error, INLAY_ERROR_FORMAT, inl_source_place(source, source->text.data + at),
                           "%s; save the file as plain text in UTF-8", parser->problem);
    }
    struct place place = place_of(input, parser->problem_mark);
    if (!parser->context || parser->context_mark.index == parser->problem_mark.index)
        return inl_fail_at(input->error, INLAY_ERROR_FORMAT, place, "%s%s", parser->problem,
                           syntax_hint(input));
    return inl_fail_at(input->error, INLAY_ERROR_FORMAT, place, "%s %s that starts on line %zu%s",
                       parser->problem, parser->context, parser->context_mark.line + 1, syntax_hint(input));
}

/* Some libraries write the standard tags, which change nothing here. */
static inlay_status check_tag(struct yaml_input *input, const yaml_char_t *tag)
{
    static const char *const harmless[] = {"!",          YAML_STR_TAG, YAML_INT_TAG, YAML_BOOL_TAG,
                                           YAML_SEQ_TAG, YAML_MAP_TAG, YAML_NULL_TAG};
    if (!tag)
        return INLAY_OK;
    for (size_t i = 0; i < sizeof harmless / sizeof *harmless; i++) {
        if (strcmp((const char *)tag, harmless[i]) == 0)
            return INLAY_OK;
    }
    return inl_yaml_fail(input, "the tag '%.200s' means nothing in a script", (const char *)tag);
}

static inlay_status open_collection(struct yaml_input *input, const yaml_char_t *tag)
{
    if (++input->nesting > MAX_NESTING)
        return inl_fail_at(input->error, INLAY_ERROR_LIMIT, inl_yaml_place(input),
                           "nested deeper than the limit of %d calls", INLAY_MAX_DEPTH);
    return check_tag(input, tag);
}

inlay_status inl_yaml_next(struct yaml_input *input)
{
    yaml_event_t *event = &input->event;
    yaml_mark_t last_event_end = event->end_mark;
    yaml_event_delete(event);
    input->fed_at_event = input->fed;
    input->next_check = input->fed + MAX_SPELLING;
    if (!yaml_parser_parse(&input->parser, event))
        return parser_failure(input, last_event_end);
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return check_tag(input, event->data.scalar.tag);
    case YAML_SEQUENCE_START_EVENT:
        return open_collection(input, event->data.sequence_start.tag);
    case YAML_MAPPING_START_EVENT:
        return open_collection(input, event->data.mapping_start.tag);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        input->nesting--;
        return INLAY_OK;
    case YAML_ALIAS_EVENT:
        return inl_yaml_fail(input, "aliases are not allowed; if '*%.200s' is a pattern, put it in quotes",
                             (const char *)event->data.alias.anchor);
    default:
        return INLAY_OK;
    }
}

bool inl_yaml_is_null(const struct yaml_input *input)
{
    if (input->event.type != YAML_SCALAR_EVENT)
        return false;
    const char *tag = (const char *)input->event.data.scalar.tag;
    if (tag && strcmp(tag, YAML_NULL_TAG) == 0)
        return true;
    struct span text = inl_yaml_scalar(input);
    return input->event.data.scalar.plain_implicit &&
           (text.size == 0 || inl_span_is(text, "~") || inl_span_is_keyword(text, "null"));
}

static inlay_status expect_scalar(struct yaml_input *input)
{
    if (input->event.type != YAML_SCALAR_EVENT)
        return inl_yaml_fail(input, "'%s' takes a single value, not a list or a mapping", input->key);
    if (inl_yaml_is_null(input))
        return inl_yaml_fail(input, "'%s' has no value", input->key);
    return INLAY_OK;
}

static inlay_status refuse_value(struct yaml_input *input, const char *expected)
{
    struct span text = inl_yaml_scalar(input);
    return inl_yaml_fail(input, "'%s' must be %s, not '%.*s'", input->key, expected,
                         inl_yaml_quoted_size(text), text.data);
}

/* In an unquoted name, these characters would silently become part of the name and change its hash. */
static inlay_status refuse_word_processing(struct yaml_input *input, struct span text)
{
    if (inl_starts_with(text, "\u201c") || inl_starts_with(text, "\u2018") || inl_starts_with(text, "\u201e"))
        return inl_yaml_fail(input, "'%s' is in curly quotes; use straight ones", input->key);
    if (inl_starts_with(text, NO_BREAK_SPACE) || inl_take_last(&text, NO_BREAK_SPACE))
        return inl_yaml_fail(input, "'%s' starts or ends with a no-break space", input->key);
    return INLAY_OK;
}

inlay_status inl_yaml_text(struct yaml_input *input, text_id *text)
{
    INL_TRY(expect_scalar(input));
    if (input->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
        INL_TRY(refuse_word_processing(input, inl_yaml_scalar(input)));

    char *first = (char *)input->event.data.scalar.value;
    char *end = first + input->event.data.scalar.length;
    while (first < end && is_white(*first))
        first++;
    while (first < end && is_white(end[-1]))
        end--;
    struct span plain = {first, inl_unescape(first, (size_t)(end - first))};
    inlay_status status = inl_builder_intern(input->builder, plain, text, input->error);
    return inl_yaml_located(input, status, inl_yaml_place(input));
}

inlay_status inl_yaml_boolean(struct yaml_input *input, bool *value)
{
    INL_TRY(expect_scalar(input));
    struct span text = inl_yaml_scalar(input);
    *value = inl_span_is_keyword(text, "true") || inl_span_is_keyword(text, "yes") ||
             inl_span_is_keyword(text, "on");
    if (*value || inl_span_is_keyword(text, "false") || inl_span_is_keyword(text, "no") ||
        inl_span_is_keyword(text, "off"))
        return INLAY_OK;
    return refuse_value(input, "true or false");
}

inlay_status inl_yaml_u64(struct yaml_input *input, uint64_t *value)
{
    INL_TRY(expect_scalar(input));
    struct span text = inl_yaml_scalar(input);
    if (text.size > 1 && text.data[0] == '0' && !inl_has_hex_prefix(text))
        return refuse_value(input,
                            "hex after 0x, or decimal with no leading zero (which means octal in YAML)");
    if (!inl_parse_u64(text, 10, value))
        return refuse_value(input, "a whole number, in decimal or in hex after 0x");
    return INLAY_OK;
}

inlay_status inl_yaml_u32(struct yaml_input *input, uint32_t *value)
{
    uint64_t wide = 0;
    INL_TRY(inl_yaml_u64(input, &wide));
    if (wide > UINT32_MAX)
        return refuse_value(input, "a number of at most 32 bits");
    *value = (uint32_t)wide;
    return INLAY_OK;
}

inlay_status inl_yaml_offset(struct yaml_input *input, uint32_t *offset)
{
    INL_TRY(expect_scalar(input));
    struct span text = inl_yaml_scalar(input);
    if (text.size && inl_digit(text.data[0]) < 10)
        return inl_yaml_u32(input, offset);
    *offset = INLAY_UNKNOWN_OFFSET;
    if (inl_span_is_keyword(text, UNKNOWN_OFFSET_WORD) || inl_span_is(text, "?") || inl_span_is(text, "-1"))
        return INLAY_OK;
    return refuse_value(input, "a number or " UNKNOWN_OFFSET_WORD);
}

inlay_status inl_yaml_variant(struct yaml_input *input, uint32_t *variant)
{
    INL_TRY(expect_scalar(input));
    struct span text = inl_yaml_scalar(input);
    if (text.size && inl_digit(text.data[0]) < 10)
        return inl_yaml_u32(input, variant);
    return inl_parse_variant(text, variant) ? INLAY_OK : refuse_value(input, VARIANT_WORDS);
}

inlay_status inl_yaml_fallback(struct yaml_input *input, inlay_fallback *fallback)
{
    INL_TRY(expect_scalar(input));
    return inl_parse_fallback(inl_yaml_scalar(input), fallback) ? INLAY_OK
                                                                : refuse_value(input, FALLBACK_WORDS);
}
