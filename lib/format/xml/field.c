#include "format/xml/field.h"

#include "base/number.h"
#include "format/digits.h"
#include "table/name.h"
#include "table/rules/path.h"
#include "table/words.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { HEX_DIGITS = 8 };

/* A value, its element, and the position of that element. */
struct field {
    enum element element;
    struct span value;
    const char *at;
};

static inlay_status refuse_value(struct xml_reader *reader, const struct field *field, const char *expected)
{
    return xml_fail(&reader->scanner, field->at, "%s must be %s, not \"%.*s\"",
                    inl_xml_elements[field->element].name, expected, QUOTED(field->value));
}

/* Skipping one of these for its letter case would turn inlining off. No dump has them by chance. */
static inlay_status refuse_wrong_case(struct xml_reader *reader, struct span name)
{
    enum element meant = inl_span_is_keyword(name, "unlistedmethods") ? ELEMENT_UNLISTED_METHODS
                         : inl_span_is_keyword(name, "unlistedcalls") ? ELEMENT_UNLISTED_CALLS
                                                                      : ELEMENT_UNKNOWN;
    if (!meant || inl_span_is(name, inl_xml_elements[meant].name))
        return INLAY_OK;
    return xml_fail(&reader->scanner, name.data, "write <%s>; letter case matters in the names of XML",
                    inl_xml_elements[meant].name);
}

inlay_status inl_xml_warn_skipped(struct xml_reader *reader, const char *what, struct span name)
{
    INL_TRY(refuse_wrong_case(reader, name));
    uint64_t key = XXH3_64bits_withSeed(name.data, name.size, strlen(what));
    if (inl_map_get(&reader->warned, key))
        return INLAY_OK;
    if (!inl_map_add(&reader->warned, key, 1))
        return xml_locate(&reader->scanner, name.data, inl_fail_memory(reader->scanner.error));
    /* Point at an element's "<". */
    const char *at = name.data - (name.data[-1] == '<');
    inl_warn(reader->scanner.source->options, inl_source_place(reader->scanner.source, at),
             "skipping %s \"%.*s\"", what, QUOTED(name));
    return INLAY_OK;
}

/* ---- Tokens and hashes ---- */

INL_INLINE void read_both_ways(struct span text, struct dual_number *number)
{
    bool has_letter = false;
    if (text.size == HEX_DIGITS && inl_parse_eight_hex(text.data, &number->hex, &has_letter)) {
        number->can_be_hex = true;
        /* A dump never pads a decimal number, so a leading zero means hex. */
        number->can_be_decimal =
            !has_letter && text.data[0] != '0' && inl_parse_u32(text, 10, &number->decimal);
        return;
    }
    number->can_be_hex =
        inl_parse_u32(text, 16, &number->hex) && (text.size <= HEX_DIGITS || text.data[0] == '0');
    number->can_be_decimal = inl_parse_u32(text, 10, &number->decimal);
}

/* 0 if the number could be either, or means the same in both. */
static uint8_t evident_radix(const struct dual_number *number)
{
    if (number->can_be_hex == number->can_be_decimal)
        return 0;
    return number->can_be_hex ? 16 : 10;
}

static inlay_status set_token(struct xml_reader *reader, struct frame *frame, const struct field *field)
{
    struct dual_number *token = &frame->token;
    read_both_ways(field->value, token);
    token->at = field->at;
    if (!token->can_be_hex && !token->can_be_decimal)
        return refuse_value(reader, field, "a 32-bit number");
    /* A hex token has eight digits, or seven if a spreadsheet removed its leading zero. */
    bool is_short = field->value.size < HEX_DIGITS - (field->value.data[0] == '6');
    if (is_short && token->can_be_decimal && token->decimal && !inl_has_hex_prefix(field->value))
        token->can_be_hex = false;
    if (evident_radix(token))
        frame->radix = evident_radix(token);
    return INLAY_OK;
}

static inlay_status set_hash(struct xml_reader *reader, struct frame *frame, const struct field *field)
{
    read_both_ways(field->value, &frame->hash);
    frame->hash.at = field->at;
    if (!frame->hash.can_be_hex && !frame->hash.can_be_decimal)
        return refuse_value(reader, field, "a 32-bit number");
    if (!evident_radix(&frame->token) && evident_radix(&frame->hash))
        frame->radix = evident_radix(&frame->hash);
    return INLAY_OK;
}

static inlay_status resolve_number(struct xml_reader *reader, const struct dual_number *number,
                                   unsigned radix, const char *name, uint32_t *value)
{
    *value = radix == 16 ? number->hex : number->decimal;
    if (!number->at || (radix == 16 && number->can_be_hex) || (radix == 10 && number->can_be_decimal))
        return INLAY_OK;
    if (radix)
        return xml_fail(&reader->scanner, number->at, "%s must be a 32-bit %s number, to go with its Token",
                        name, radix == 16 ? "hex" : "decimal");
    if (number->hex == number->decimal)
        return INLAY_OK;
    return xml_fail(&reader->scanner, number->at, "this %s could be hex or decimal: write it in hex with 0x",
                    name);
}

inlay_status inl_xml_finish_node(struct xml_reader *reader, struct frame *frame)
{
    inlay_entry *entry = &frame->entry;
    INL_TRY(resolve_number(reader, &frame->token, frame->radix, "Token", &entry->method.token));
    INL_TRY(resolve_number(reader, &frame->hash, frame->radix, "Hash", &entry->method.hash));
    bool has_identity = entry->method.token || entry->method.hash || entry->method.id;
    if (!has_identity && frame->token.at)
        entry->flags |= INLAY_UNIDENTIFIED;
    else if (!has_identity && inl_name_is_garbled(inl_builder_text(reader->builder, frame->name)))
        inl_warn(reader->scanner.source->options, inl_source_place(reader->scanner.source, frame->start),
                 GARBLED_KEY_WARNING);
    if (!(frame->seen >> ELEMENT_OFFSET & 1))
        entry->flags |= INLAY_ANY_OFFSET;
    return xml_locate(&reader->scanner, frame->start,
                      inl_builder_fill(reader->builder, frame->node, entry, frame->name, frame->reason,
                                       reader->scanner.error));
}

/* ---- Other values ---- */

static bool parse_truth(struct span value, bool *truth)
{
    *truth = inl_span_is_keyword(value, "true") || inl_span_is(value, "1");
    return *truth || inl_span_is_keyword(value, "false") || inl_span_is(value, "0");
}

static inlay_status set_flag(struct xml_reader *reader, struct frame *frame, const struct field *field)
{
    bool truth = false;
    if (!parse_truth(field->value, &truth))
        return refuse_value(reader, field, "true or false");
    frame->entry.flags |= truth ? inl_xml_elements[field->element].flag : 0U;
    return INLAY_OK;
}

static inlay_status set_decimal(struct xml_reader *reader, const struct field *field, uint32_t *value)
{
    return inl_parse_u32(field->value, 10, value) ? INLAY_OK
                                                  : refuse_value(reader, field, "a 32-bit decimal number");
}

static void warn_replaced(struct xml_reader *reader, const char *at, const char *name)
{
    inl_warn(reader->scanner.source->options, inl_source_place(reader->scanner.source, at),
             "this value of \"%.80s\" replaces a different one from earlier in the file", name);
}

static inlay_status set_fallback(struct xml_reader *reader, const struct field *field,
                                 inlay_fallback *fallback)
{
    inlay_fallback earlier = *fallback;
    if (!inl_parse_fallback(field->value, fallback))
        return refuse_value(reader, field, FALLBACK_WORDS);
    if (earlier && earlier != *fallback)
        warn_replaced(reader, field->at, inl_xml_elements[field->element].name);
    return INLAY_OK;
}

/* Each document of a file repeats the forest's attributes; a method or call states each once. */
inlay_status inl_xml_attach(struct xml_reader *reader, const struct frame *frame, text_id key,
                            struct span value, const char *at)
{
    text_id text = 0;
    text_id earlier = 0;
    INL_TRY(xml_intern(reader, value, at, &text));
    if (inl_builder_attached(reader->builder, frame->node, key, &earlier)) {
        const char *name = inl_builder_text(reader->builder, key);
        if (frame->container != IN_FOREST)
            return xml_fail(&reader->scanner, at, "the attribute \"%.80s\" is given twice", name);
        if (earlier != text)
            warn_replaced(reader, at, name);
    }
    return xml_locate(&reader->scanner, at,
                      inl_builder_attach(reader->builder, frame->node, key, text, reader->scanner.error));
}

static inlay_status set_attribute(struct xml_reader *reader, struct frame *frame, const struct field *field)
{
    const struct element_info *info = &inl_xml_elements[field->element];
    struct span value = field->value;
    struct digits digits;
    if (info->is_number) {
        uint32_t number = 0;
        INL_TRY(set_decimal(reader, field, &number));
        value = inl_decimal(&digits, number);
    }
    text_id key = 0;
    INL_TRY(xml_intern(reader, inl_span(info->key), field->at, &key));
    return inl_xml_attach(reader, frame, key, value, field->at);
}

static inlay_status set_verdict(struct xml_reader *reader, struct frame *frame, const struct field *field)
{
    frame->rule_verdict = inl_span_is_keyword(field->value, "inline") ? INLAY_INLINE : INLAY_NOINLINE;
    if (frame->rule_verdict == INLAY_INLINE || inl_span_is_keyword(field->value, "noinline"))
        return INLAY_OK;
    return refuse_value(reader, field, "inline or noinline");
}

static inlay_status add_step(struct xml_reader *reader, const struct field *field)
{
    const char *fault = inl_append_step(&reader->via, field->value);
    if (!fault && memchr(field->value.data, '\0', field->value.size))
        fault = "text may not hold a NUL byte";
    return fault ? xml_fail(&reader->scanner, field->at, "%s", fault) : INLAY_OK;
}

static inlay_status set_depth(struct xml_reader *reader, struct frame *frame, const struct field *field)
{
    INL_TRY(set_decimal(reader, field, &frame->rule_depth));
    return frame->rule_depth ? INLAY_OK : refuse_value(reader, field, "1 or more");
}

static inlay_status set_field(struct xml_reader *reader, struct frame *frame, const struct field *field)
{
    inlay_entry *entry = &frame->entry;
    uint32_t derived = 0;
    switch (field->element) {
    case ELEMENT_TOKEN:
        return set_token(reader, frame, field);
    case ELEMENT_HASH:
        return set_hash(reader, frame, field);
    case ELEMENT_ID:
        return inl_parse_u64(field->value, 16, &entry->method.id)
                   ? INLAY_OK
                   : refuse_value(reader, field, "a 64-bit hex number");
    case ELEMENT_NAME:
        return xml_intern(reader, field->value, field->at, &frame->name);
    case ELEMENT_REASON:
        return xml_intern(reader, field->value, field->at, &frame->reason);
    case ELEMENT_CALLEE:
        return xml_intern(reader, field->value, field->at, &frame->rule_callee);
    case ELEMENT_ROOT:
        return xml_intern(reader, field->value, field->at, &frame->rule_root);
    case ELEMENT_VIA:
        return add_step(reader, field);
    case ELEMENT_DEPTH:
        return set_depth(reader, frame, field);
    case ELEMENT_OFFSET:
        entry->offset = INLAY_UNKNOWN_OFFSET;
        return inl_span_is(field->value, "-1") ? INLAY_OK : set_decimal(reader, field, &entry->offset);
    case ELEMENT_VARIANT:
        return inl_parse_variant(field->value, &entry->variant) ? INLAY_OK
                                                                : refuse_value(reader, field, VARIANT_WORDS);
    case ELEMENT_IL_SIZE:
        return set_decimal(reader, field, &entry->il_size);
    case ELEMENT_INLINE_COUNT:
        return set_decimal(reader, field, &derived);
    case ELEMENT_UNLISTED_METHODS:
        return set_fallback(reader, field, &entry->unlisted_methods);
    case ELEMENT_UNLISTED_CALLS:
        return set_fallback(reader, field, &entry->unlisted_calls);
    case ELEMENT_VERDICT:
        return set_verdict(reader, frame, field);
    default:
        return inl_xml_elements[field->element].flag ? set_flag(reader, frame, field)
                                                     : set_attribute(reader, frame, field);
    }
}

inlay_status inl_xml_set_field(struct xml_reader *reader, struct frame *frame, enum element element,
                               struct span value, const char *at)
{
    _Static_assert(ELEMENT_COUNT <= 64, "`seen` has a bit for each");
    if ((frame->seen >> element & 1) && frame->container != IN_FOREST && element != ELEMENT_VIA)
        return xml_fail(&reader->scanner, at, "%s is given twice", inl_xml_elements[element].name);
    frame->seen |= UINT64_C(1) << element;
    return set_field(reader, frame, &(struct field){element, value, at});
}

/* ---- Attributes of tags ---- */

static enum element old_spelling(struct span name, unsigned container)
{
    static const struct {
        const char *name;
        enum element element;
    } spellings[] = {{"token", ELEMENT_TOKEN},
                     {"method", ELEMENT_TOKEN},
                     {"hash", ELEMENT_HASH},
                     {"offset", ELEMENT_OFFSET},
                     {"reason", ELEMENT_REASON}};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
        if (inl_span_is(name, spellings[i].name) &&
            (inl_xml_elements[spellings[i].element].containers & container))
            return spellings[i].element;
    return ELEMENT_UNKNOWN;
}

static inlay_status set_success(struct xml_reader *reader, struct frame *frame, struct span value,
                                const char *at)
{
    bool success = false;
    if (!parse_truth(value, &success))
        return xml_fail(&reader->scanner, at, "Success must be true or false, not \"%.*s\"", QUOTED(value));
    if (success && (frame->entry.flags & INLAY_FAILED))
        return xml_fail(&reader->scanner, at, "a failed inline cannot be a Success");
    frame->entry.flags |= success ? 0U : INLAY_FAILED;
    return INLAY_OK;
}

static inlay_status skip_attribute(struct xml_reader *reader, struct span name)
{
    bool is_namespace = name.size >= strlen("xmlns") && memcmp(name.data, "xmlns", strlen("xmlns")) == 0;
    return is_namespace ? INLAY_OK : inl_xml_warn_skipped(reader, "the unknown attribute", name);
}

inlay_status inl_xml_read_attributes(struct xml_reader *reader, struct frame *frame, const struct tag *tag)
{
    unsigned container = tag->start == frame->start ? frame->container & (IN_METHOD | IN_CALL) : 0;
    struct xml_attribute attribute;
    for (struct span left = tag->attributes; inl_xml_take_attribute(&left, &attribute);) {
        struct span value;
        INL_TRY(inl_xml_attribute_value(&reader->scanner, attribute.raw, &value));
        enum element element = old_spelling(attribute.name, container);
        if (element)
            INL_TRY(inl_xml_set_field(reader, frame, element, value, attribute.name.data));
        else if (container == IN_CALL && inl_span_is(attribute.name, "Success"))
            INL_TRY(set_success(reader, frame, value, attribute.name.data));
        else
            INL_TRY(skip_attribute(reader, attribute.name));
    }
    return INLAY_OK;
}

inlay_status inl_xml_read_named_value(struct xml_reader *reader, struct frame *frame, const struct tag *tag)
{
    text_id key = 0;
    struct span value;
    struct xml_attribute attribute;
    for (struct span left = tag->attributes; inl_xml_take_attribute(&left, &attribute);) {
        if (key || !inl_span_is(attribute.name, "Name")) {
            INL_TRY(skip_attribute(reader, attribute.name));
            continue;
        }
        INL_TRY(inl_xml_attribute_value(&reader->scanner, attribute.raw, &value));
        INL_TRY(xml_intern(reader, value, attribute.raw.data, &key));
    }
    if (!key)
        return xml_fail(&reader->scanner, tag->start, "an Attribute needs Name=\"KEY\"");
    INL_TRY(xml_text(&reader->scanner, tag, &value));
    return inl_xml_attach(reader, frame, key, value, tag->start);
}

inlay_status inl_xml_read_policy(struct xml_reader *reader, struct frame *frame, const struct tag *tag)
{
    text_id key = 0;
    INL_TRY(xml_intern(reader, inl_span(INLAY_KEY_POLICY), tag->start, &key));
    INL_TRY(inl_xml_attach(reader, frame, key, tag->name, tag->start));
    struct xml_attribute attribute;
    for (struct span left = tag->attributes; inl_xml_take_attribute(&left, &attribute);) {
        struct span value;
        INL_TRY(xml_intern(reader, attribute.name, attribute.name.data, &key));
        INL_TRY(inl_xml_attribute_value(&reader->scanner, attribute.raw, &value));
        INL_TRY(inl_xml_attach(reader, frame, key, value, attribute.name.data));
    }
    return INLAY_OK;
}
