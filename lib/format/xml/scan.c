/* The general cases of reading tags, and skipping comments and elements. */
#include "format/xml/scan.h"

static size_t element_slot(const char *name, size_t size)
{
    return ((unsigned char)name[0] * 7U + (unsigned char)name[size - 1] * 29U + size * 3) % ELEMENT_SLOTS;
}

static void add_spelling(struct scanner *scanner, enum element element, const char *before, const char *after)
{
    const struct element_info *info = &inl_xml_elements[element];
    char text[2 * LANES] = {0};
    uint32_t size = (uint32_t)(stpcpy(stpcpy(stpcpy(text, before), info->name), after) - text);
    struct spelling *spelling = &scanner->spellings[xml_spelling_slot(text, size - 1)];
    if (size > LANES || spelling->lanes)
        return;
    *spelling = (struct spelling){.lanes = (uint16_t)lanes_below(size),
                                  .element = (uint8_t)element,
                                  .name_size = info->size,
                                  .is_end = *before == '/',
                                  .is_empty = strchr(after, '/')};
    memcpy(spelling->text, text, LANES);
}

void inl_xml_start(struct scanner *scanner, struct source *source, inlay_error *error)
{
    *scanner = (struct scanner){.at = source->text.data,
                                .end = source->text.data + source->text.size,
                                .source = source,
                                .error = error};
    for (enum element element = 1; element < ELEMENT_COUNT; element++) {
        size_t slot = element_slot(inl_xml_elements[element].name, inl_xml_elements[element].size);
        while (scanner->elements[slot])
            slot = (slot + 1) % ELEMENT_SLOTS;
        scanner->elements[slot] = (uint8_t)element;
        add_spelling(scanner, element, "", ">");
        if (element < FIRST_TEXT_ELEMENT)
            add_spelling(scanner, element, "/", ">");
    }
    add_spelling(scanner, ELEMENT_INLINES, "", " />");
}

void inl_xml_stop(struct scanner *scanner)
{
    inl_buffer_free(&scanner->decoded);
    inl_buffer_free(&scanner->open_names);
}

static enum element element_named(const struct scanner *scanner, struct span name)
{
    size_t slot = element_slot(name.data, name.size);
    for (; scanner->elements[slot]; slot = (slot + 1) % ELEMENT_SLOTS) {
        const struct element_info *info = &inl_xml_elements[scanner->elements[slot]];
        if (info->size == name.size && memcmp(info->name, name.data, name.size) == 0)
            break;
    }
    return scanner->elements[slot];
}

static bool is_name_character(char c)
{
    return (unsigned)((c | 0x20) - 'a') < 26 || (unsigned)(c - '0') < 10 || c == '_' || c == ':' ||
           c == '-' || c == '.' || (c & 0x80);
}

static struct span name_at(const char *at, const char *end)
{
    const char *stop = at;
    while (stop < end && is_name_character(*stop))
        stop++;
    return (struct span){at, (size_t)(stop - at)};
}

bool inl_xml_take_attribute(struct span *attributes, struct xml_attribute *attribute)
{
    if (attributes->size == 0)
        return false;
    const char *end = attributes->data + attributes->size;
    attribute->name = name_at(xml_after_spaces(attributes->data, end), end);
    const char *equals = xml_after_spaces(attribute->name.data + attribute->name.size, end);
    if (attribute->name.size == 0 || equals == end || *equals != '=')
        return false;
    const char *quote = xml_after_spaces(equals + 1, end);
    if (quote == end || (*quote != '"' && *quote != '\''))
        return false;
    const char *stop = quote + 1;
    while (stop < end && *stop != *quote && *stop != '<')
        stop++;
    if (stop == end || *stop == '<')
        return false;
    attribute->raw = (struct span){quote + 1, (size_t)(stop - quote - 1)};
    *attributes = (struct span){stop + 1, (size_t)(end - stop - 1)};
    return true;
}

inlay_status inl_xml_any_tag(struct scanner *scanner, struct tag *tag)
{
    const char *start = scanner->at;
    bool is_end = xml_starts_with(scanner, start, "</");
    *tag = (struct tag){.start = start, .name = name_at(start + 1 + is_end, scanner->end), .is_end = is_end};
    if (tag->name.size == 0)
        return xml_fail(scanner, start, "\"<\" does not start a tag here; in a value, write &lt;");
    tag->element = element_named(scanner, tag->name);

    const char *after_name = tag->name.data + tag->name.size;
    struct span rest = {after_name, (size_t)(scanner->end - after_name)};
    struct xml_attribute attribute;
    while (!is_end && inl_xml_take_attribute(&rest, &attribute))
        tag->attributes = (struct span){after_name, (size_t)(rest.data - after_name)};

    const char *at = xml_after_spaces(rest.data, scanner->end);
    tag->is_empty = !is_end && xml_starts_with(scanner, at, "/>");
    if (!tag->is_empty && !xml_starts_with(scanner, at, ">"))
        return xml_fail(scanner, at, "the tag <%s%.*s needs a \">\" here%s", is_end ? "/" : "",
                        QUOTED(tag->name), is_end ? "" : ", or an attribute written name=\"value\"");
    scanner->at = at + 1 + tag->is_empty;
    return INLAY_OK;
}

inlay_status inl_xml_skip_until(struct scanner *scanner, const char *opening, const char *closing)
{
    const char *from = scanner->at + strlen(opening);
    const char *found = memmem(from, (size_t)(scanner->end - from), closing, strlen(closing));
    if (!found) {
        scanner->lost = true;
        return xml_fail(scanner, scanner->at, "this \"%s\" has no \"%s\"", opening, closing);
    }
    scanner->at = found + strlen(closing);
    return INLAY_OK;
}

/*
 * A "<?" with a tag before its "?>" is program output. An XML declaration is not skipped either, because it
 * marks the start of a new run or write.
 */
static bool skip_instruction(struct scanner *scanner)
{
    const char *at = scanner->at + strlen("<?");
    if (inl_span_is(name_at(at, scanner->end), "xml"))
        return false;
    for (; at < scanner->end && *at != '<'; at++) {
        if (xml_starts_with(scanner, at, "?>")) {
            scanner->at = at + strlen("?>");
            return true;
        }
    }
    return false;
}

inlay_status inl_xml_skip_comment(struct scanner *scanner, bool *skipped)
{
    *skipped = xml_starts_with(scanner, scanner->at, "<!--");
    if (*skipped)
        return inl_xml_skip_until(scanner, "<!--", "-->");
    if (xml_starts_with(scanner, scanner->at, "<!DOCTYPE")) {
        scanner->lost = true;
        return xml_fail(scanner, scanner->at, "a DOCTYPE is not allowed, since it could redefine the text");
    }
    *skipped = xml_starts_with(scanner, scanner->at, "<?") && skip_instruction(scanner);
    return INLAY_OK;
}

inlay_status inl_xml_next_any_tag(struct scanner *scanner, struct tag *tag)
{
    for (bool skipped = true; skipped;) {
        scanner->at = xml_after_spaces(scanner->at, scanner->end);
        INL_TRY(inl_xml_skip_comment(scanner, &skipped));
    }
    if (scanner->at == scanner->end)
        return xml_fail(scanner, scanner->at, "the file ends inside an element");
    if (*scanner->at == '<')
        return inl_xml_any_tag(scanner, tag);

    struct span text = {scanner->at, 0};
    while (text.data + text.size < scanner->end && !strchr("<\r\n", text.data[text.size]))
        text.size++;
    return xml_fail(scanner, scanner->at, "the text \"%.*s\" is not in any field", QUOTED(text));
}

/* The next tag, past text of any kind. */
static inlay_status tag_after_text(struct scanner *scanner, const struct tag *outer, struct tag *tag)
{
    for (bool skipped = true; skipped;) {
        const char *next = memchr(scanner->at, '<', (size_t)(scanner->end - scanner->at));
        scanner->at = next ? next : scanner->end;
        if (!next)
            return xml_fail(scanner, outer->start, "<%.*s> is never closed", QUOTED(outer->name));
        if (xml_starts_with(scanner, next, CDATA_OPENING))
            INL_TRY(inl_xml_skip_until(scanner, CDATA_OPENING, CDATA_CLOSING));
        else
            INL_TRY(inl_xml_skip_comment(scanner, &skipped));
    }
    return inl_xml_any_tag(scanner, tag);
}

static inlay_status open_skipped(struct scanner *scanner, const struct tag *tag)
{
    /* A call takes two levels of elements. */
    enum { MAX_LEVELS = 2 * INLAY_MAX_DEPTH + 8 };
    scanner->failed_at = tag->start;
    if (BUFFER_LENGTH(scanner->open_names, struct span) == MAX_LEVELS)
        return inl_fail(scanner->error, INLAY_ERROR_LIMIT,
                        "elements are nested deeper than the limit of %d calls", INLAY_MAX_DEPTH);
    if (tag->is_empty || inl_buffer_append(&scanner->open_names, &tag->name, sizeof tag->name))
        return INLAY_OK;
    return inl_fail_memory(scanner->error);
}

static inlay_status close_skipped(struct scanner *scanner, const struct tag *outer, const struct tag *tag)
{
    scanner->open_names.size -= sizeof(struct span);
    struct span open =
        BUFFER_ITEMS(scanner->open_names, struct span)[BUFFER_LENGTH(scanner->open_names, struct span)];
    if (open.size == tag->name.size && memcmp(open.data, tag->name.data, open.size) == 0)
        return INLAY_OK;
    return xml_fail(scanner, outer->start, "<%.*s> is closed by </%.*s>", QUOTED(open), QUOTED(tag->name));
}

inlay_status inl_xml_skip(struct scanner *scanner, const struct tag *tag, bool may_hold_methods)
{
    scanner->open_names.size = 0;
    INL_TRY(open_skipped(scanner, tag));
    while (scanner->open_names.size) {
        struct tag inner;
        INL_TRY(tag_after_text(scanner, tag, &inner));
        if (inner.element == ELEMENT_METHOD && !may_hold_methods)
            return xml_fail(scanner, tag->start, "<%.*s> is never closed", QUOTED(tag->name));
        INL_TRY(inner.is_end ? close_skipped(scanner, tag, &inner) : open_skipped(scanner, &inner));
    }
    return INLAY_OK;
}
