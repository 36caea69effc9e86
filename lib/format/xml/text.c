/* Decoding values that have entities, CDATA, comments, escapes or surrounding white space. */
#include "format/xml/text.h"

#include "base/escape.h"
#include "base/number.h"

enum { MAX_REFERENCE = 32, MAX_CODE_POINT = 0x10ffff };

static const struct entity {
    const char *name;
    char character;
} entities[] = {{"lt", '<'}, {"gt", '>'}, {"amp", '&'}, {"quot", '"'}, {"apos", '\''}};

static void append_code_point(struct buffer *out, uint32_t point)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    unsigned char bytes[4];
    size_t last = (size_t)(point >= 0x80) + (size_t)(point >= 0x800) + (size_t)(point >= 0x10000);
    for (size_t i = last; i > 0; i--, point >>= 6)
        bytes[i] = (unsigned char)(0x80 | (point & 0x3f));
    bytes[0] = (unsigned char)(leads[last] | point);
    inl_buffer_append(out, bytes, last + 1);
}

/* `name` is the text between "&" and ";". Returns 0 if it is not a valid reference. */
static uint32_t referenced_point(struct span name)
{
    for (size_t i = 0; i < sizeof entities / sizeof *entities; i++)
        if (inl_span_is(name, entities[i].name))
            return (uint32_t)entities[i].character;
    if (name.size < 2 || name.data[0] != '#')
        return 0;
    size_t prefix = name.data[1] == 'x' ? 2 : 1;
    uint32_t point = 0;
    if (!inl_parse_u32((struct span){name.data + prefix, name.size - prefix}, prefix == 2 ? 16 : 10, &point))
        return 0;
    return point > MAX_CODE_POINT || (point >= 0xd800 && point <= 0xdfff) ? 0 : point;
}

static inlay_status append_reference(struct scanner *scanner, const char **at, const char *end)
{
    const char *name = *at + 1;
    const char *semicolon =
        memchr(name, ';', end - name < MAX_REFERENCE ? (size_t)(end - name) : MAX_REFERENCE);
    uint32_t point = semicolon ? referenced_point((struct span){name, (size_t)(semicolon - name)}) : 0;
    if (!point)
        return xml_fail(scanner, *at, "\"&\" does not start a known entity here; in a value, write &amp;");
    append_code_point(&scanner->decoded, point);
    *at = semicolon + 1;
    return INLAY_OK;
}

enum text_kind { IN_ELEMENT, IN_ATTRIBUTE, IN_CDATA };

/* Copies the bytes at `at` that need no decoding, as far as whole windows reach. Returns what follows them.
 */
static const char *append_plain(struct buffer *decoded, const char *at, const char *end, const char *file_end)
{
    const char *stop = at;
    for (uint32_t plain = LANES; plain == LANES && stop < end && file_end - stop >= LANES; stop += plain)
        plain = first_lane(lanes_special(stop) | 1U << LANES);
    stop = stop < end ? stop : end;
    inl_buffer_append(decoded, at, (size_t)(stop - at));
    return stop;
}

/* As XML says, every line end becomes LF, and in an attribute all white space becomes a space. */
static inlay_status append_text(struct scanner *scanner, const char *at, const char *end, enum text_kind kind)
{
    while (at < end) {
        if (*at == '&' && kind != IN_CDATA) {
            INL_TRY(append_reference(scanner, &at, end));
            continue;
        }
        char character = *at++;
        if (character == '\r') {
            character = '\n';
            at += at < end && *at == '\n';
        }
        if (kind == IN_ATTRIBUTE && xml_is_space(character))
            character = ' ';
        if (scanner->decoded.size || !xml_is_space(character))
            inl_buffer_append(&scanner->decoded, &character, 1);
        if (scanner->decoded.size && kind != IN_ATTRIBUTE)
            at = append_plain(&scanner->decoded, at, end, scanner->end);
    }
    return INLAY_OK;
}

static inlay_status finish_value(struct scanner *scanner, const char *start, struct span *value)
{
    struct buffer *decoded = &scanner->decoded;
    if (!inl_buffer_string(decoded))
        return xml_locate(scanner, start, inl_fail_memory(scanner->error));
    while (decoded->size && xml_is_space(decoded->data[decoded->size - 1]))
        decoded->size--;
    *value = decoded->size ? (struct span){decoded->data, inl_unescape(decoded->data, decoded->size)}
                           : (struct span){"", 0};
    return INLAY_OK;
}

/* Rejects a huge value before copying it. One byte never takes MAX_REFERENCE bytes to spell. */
static inlay_status check_length(struct scanner *scanner, const char *start, const char *stop)
{
    if (stop - start <= (ptrdiff_t)INLAY_MAX_TEXT * MAX_REFERENCE)
        return INLAY_OK;
    return xml_locate(
        scanner, start,
        inl_fail(scanner->error, INLAY_ERROR_LIMIT, "a name or value exceeds the limit of 64 KiB"));
}

inlay_status inl_xml_attribute_value(struct scanner *scanner, struct span raw, struct span *value)
{
    scanner->decoded.size = 0;
    INL_TRY(check_length(scanner, raw.data, raw.data + raw.size));
    INL_TRY(append_text(scanner, raw.data, raw.data + raw.size, IN_ATTRIBUTE));
    return finish_value(scanner, raw.data, value);
}

/* Decodes up to the next tag. */
static inlay_status append_content(struct scanner *scanner, const struct tag *tag)
{
    for (bool more = true; more;) {
        const char *start = scanner->at;
        const char *stop = memchr(start, '<', (size_t)(scanner->end - start));
        if (!stop)
            return xml_fail(scanner, tag->start, "<%.*s> is never closed", QUOTED(tag->name));
        INL_TRY(check_length(scanner, tag->start, stop));
        INL_TRY(append_text(scanner, start, stop, IN_ELEMENT));
        scanner->at = stop;
        if (!xml_starts_with(scanner, stop, CDATA_OPENING)) {
            INL_TRY(inl_xml_skip_comment(scanner, &more));
            continue;
        }
        INL_TRY(inl_xml_skip_until(scanner, CDATA_OPENING, CDATA_CLOSING));
        INL_TRY(check_length(scanner, tag->start, scanner->at));
        INL_TRY(append_text(scanner, stop + strlen(CDATA_OPENING), scanner->at - strlen(CDATA_CLOSING),
                            IN_CDATA));
    }
    return INLAY_OK;
}

inlay_status inl_xml_any_text(struct scanner *scanner, const struct tag *tag, struct span *value)
{
    scanner->decoded.size = 0;
    if (!tag->is_empty) {
        struct tag closing;
        INL_TRY(append_content(scanner, tag));
        INL_TRY(inl_xml_any_tag(scanner, &closing));
        if (!closing.is_end || closing.element != tag->element)
            return xml_fail(scanner, closing.start, "expected </%.*s>, not <%s%.*s>%s", QUOTED(tag->name),
                            closing.is_end ? "/" : "", QUOTED(closing.name),
                            closing.is_end ? "" : "; in a value, write &lt; for \"<\"");
    }
    return finish_value(scanner, tag->start, value);
}
