#include "format/xml/fast_path.h"

#include "base/number.h"
#include "format/digits.h"

/* The spelling of an element's tags. The functions below are inlined, which makes these constants. */
struct tags {
    const char *start, *end;
};

#define TAGS(name) ((struct tags){"<" name ">", "</" name ">"})

/* The fields of a call are indented alike. A gap is a line end with the indentation that follows it. */
struct lines {
    const char *at; /* at the gap before the next field */
    const char *end;
    const char *first_gap;
    size_t gap_size;
};

enum { MAX_GAP = 4 * LANES, SHORT_LINE = MAX_GAP + 4 * LANES };

INL_INLINE uint32_t same_bytes(const char *a, const char *b)
{
    return lanes_equal(lanes_load(a), lanes_load(b)) |
           lanes_equal(lanes_load(a + LANES), lanes_load(b + LANES)) << LANES;
}

INL_INLINE bool is_at_gap(const struct lines *lines)
{
    uint64_t same = same_bytes(lines->at, lines->first_gap);
    if (lines->gap_size > 2 * LANES)
        same |= (uint64_t)same_bytes(lines->at + 2 * LANES, lines->first_gap + 2 * LANES) << 2 * LANES;
    return ~same << (MAX_GAP - lines->gap_size) == 0;
}

/* The text after `opening`, if the next line starts with that. Four windows fit from the start of a tag. */
INL_INLINE const char *value_after(const struct lines *lines, const char *opening)
{
    if (lines->end - lines->at <= SHORT_LINE)
        return NULL;
    const char *tag = lines->at + lines->gap_size;
    return xml_is_text(tag, opening) && is_at_gap(lines) ? tag + strlen(opening) : NULL;
}

INL_INLINE bool take_end_tag(struct lines *lines, const char *at, const char *end_tag)
{
    if (!xml_is_text(at, end_tag))
        return false;
    lines->at = at + strlen(end_tag);
    return true;
}

/* Only a leading zero proves that a token is hex. */
INL_INLINE bool take_hex(struct lines *lines, struct tags tags, bool needs_zero, struct dual_number *number)
{
    const char *digits = value_after(lines, tags.start);
    uint32_t value = 0;
    bool has_letter = false;
    if (!digits || (needs_zero && *digits != '0') || !inl_parse_eight_hex(digits, &value, &has_letter) ||
        !take_end_tag(lines, digits + DIGITS_32, tags.end))
        return false;
    *number = (struct dual_number){.at = digits - strlen(tags.start), .hex = value, .can_be_hex = true};
    return true;
}

INL_INLINE bool take_id(struct lines *lines, uint64_t *id)
{
    const char *digits = value_after(lines, "<Id>");
    uint32_t high = 0, low = 0;
    bool has_letter = false;
    if (!digits || !inl_parse_eight_hex(digits, &high, &has_letter) ||
        !inl_parse_eight_hex(digits + DIGITS_32, &low, &has_letter) ||
        !take_end_tag(lines, digits + DIGITS_64, "</Id>"))
        return false;
    *id = (uint64_t)high << 32 | low;
    return true;
}

INL_INLINE bool take_decimal(struct lines *lines, struct tags tags, uint32_t *number)
{
    const char *digits = value_after(lines, tags.start);
    uint32_t value = 0;
    size_t size = digits ? inl_parse_short_decimal(digits, &value) : 0;
    if (!size || !take_end_tag(lines, digits + size, tags.end))
        return false;
    *number = value;
    return true;
}

/* Takes a value that starts at `start` and needs neither decoding nor trimming, and its end tag. */
INL_INLINE bool take_rest(struct lines *lines, const char *start, const char *end_tag, struct span *value)
{
    const char *stop = start ? xml_plain_text_end(start, lines->end) : NULL;
    if (!stop || stop - start > INLAY_MAX_TEXT || (unsigned char)start[0] <= ' ' ||
        (unsigned char)stop[-1] <= ' ' || !take_end_tag(lines, stop, end_tag))
        return false;
    *value = (struct span){start, (size_t)(stop - start)};
    return true;
}

INL_INLINE bool take_text(struct lines *lines, struct tags tags, struct span *value)
{
    return take_rest(lines, value_after(lines, tags.start), tags.end, value);
}

static bool is_key_character(char c)
{
    return (c >= 'a' && c <= 'z') || c == '-';
}

INL_INLINE bool take_attribute(struct lines *lines, struct span *key, struct span *value)
{
    *key = (struct span){value_after(lines, "<Attribute Name=\""), 0};
    while (key->data && key->size < 2 * LANES && is_key_character(key->data[key->size]))
        key->size++;
    return key->size && xml_is_text(key->data + key->size, "\">") &&
           take_rest(lines, key->data + key->size + strlen("\">"), "</Attribute>", value);
}

static uint64_t bit_if(bool was_taken, enum element element)
{
    return (uint64_t)was_taken << element;
}

/* The processor's own prefetching stops at the end of each page. A call takes about this many cache lines. */
INL_INLINE void prefetch_text_ahead(const char *at)
{
    enum { AHEAD = 8192, LINES = 7 };
#pragma GCC unroll 8
    for (size_t line = 0; line < LINES; line++)
        __builtin_prefetch(at + AHEAD + line * CACHE_LINE);
}

inlay_status inl_xml_read_usual_fields(struct xml_reader *reader, struct frame *call)
{
    struct scanner *scanner = &reader->scanner;
    prefetch_text_ahead(scanner->at);
    const char *first = xml_after_indentation(scanner->at, scanner->end);
    if (!first || first == scanner->at || first - scanner->at > MAX_GAP)
        return INLAY_OK;
    struct lines lines = {scanner->at, scanner->end, scanner->at, (size_t)(first - scanner->at)};
    if (!take_hex(&lines, TAGS("Token"), true, &call->token))
        return INLAY_OK;
    call->radix = 16;

    uint64_t seen = bit_if(true, ELEMENT_TOKEN);
    seen |= bit_if(take_hex(&lines, TAGS("Hash"), false, &call->hash), ELEMENT_HASH);
    seen |= bit_if(take_decimal(&lines, TAGS("Offset"), &call->entry.offset), ELEMENT_OFFSET);
    struct span key, value;
    if (take_text(&lines, TAGS("Reason"), &value)) {
        seen |= bit_if(true, ELEMENT_REASON);
        INL_TRY(xml_intern(reader, value, value.data - strlen("<Reason>"), &call->reason));
    }
    seen |= bit_if(take_text(&lines, TAGS("Name"), &call->name_in_place), ELEMENT_NAME);
    seen |= bit_if(take_id(&lines, &call->entry.method.id), ELEMENT_ID);
    seen |= bit_if(take_decimal(&lines, TAGS("ILSize"), &call->entry.il_size), ELEMENT_IL_SIZE);
    call->seen = seen;
    while (take_attribute(&lines, &key, &value)) {
        const char *tag = key.data - strlen("<Attribute Name=\"");
        text_id key_id = 0;
        INL_TRY(xml_intern(reader, key, tag, &key_id));
        INL_TRY(inl_xml_attach(reader, call, key_id, value, tag));
    }
    const char *list = value_after(&lines, "<Inlines");
    if (list && !take_end_tag(&lines, list, " />"))
        call->in_list = take_end_tag(&lines, list, ">");
    scanner->at = lines.at;
    return INLAY_OK;
}
