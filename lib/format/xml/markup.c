#include "format/xml/markup.h"

#include "base/escape.h"
#include "format/digits.h"

/* CoreCLR's reader splits a line after 255 bytes, so deep trees stop moving right. */
enum { MAX_LEVEL = 64, SPACES_PER_LEVEL = 2 };

/* Indents, and gives room for `size` more bytes or NULL. */
static char *start_line(const struct markup *markup, size_t size)
{
    size_t width = (size_t)SPACES_PER_LEVEL * (markup->level < MAX_LEVEL ? markup->level : MAX_LEVEL);
    char *room = inl_buffer_extend(markup->out, width + size);
    return room ? (char *)memset(room, ' ', width) + width : NULL;
}

static char *put(char *room, struct span text)
{
    return (char *)memcpy(room, text.data, text.size) + text.size;
}

void inl_markup_indent(const struct markup *markup)
{
    start_line(markup, 0);
}

static struct span name_of(enum element element)
{
    return (struct span){inl_xml_elements[element].name, inl_xml_elements[element].size};
}

static inline size_t tag_size(const char *before, enum element element, const char *after)
{
    return strlen(before) + name_of(element).size + strlen(after);
}

static inline char *put_tag(char *room, const char *before, enum element element, const char *after)
{
    return put(put(put(room, inl_span(before)), name_of(element)), inl_span(after));
}

static inline void start_with_tag(const struct markup *markup, const char *before, enum element element,
                                  const char *after)
{
    char *room = start_line(markup, tag_size(before, element, after));
    if (room)
        put_tag(room, before, element, after);
}

void inl_markup_open(struct markup *markup, enum element element)
{
    start_with_tag(markup, "<", element, ">\n");
    markup->level++;
}

void inl_markup_close(struct markup *markup, enum element element)
{
    markup->level--;
    start_with_tag(markup, "</", element, ">\n");
}

void inl_markup_open_calls(struct markup *markup, bool is_empty)
{
    if (is_empty)
        start_with_tag(markup, "<", ELEMENT_INLINES, " />\n");
    else
        inl_markup_open(markup, ELEMENT_INLINES);
}

void inl_markup_word(const struct markup *markup, enum element element, struct span value)
{
    char *room =
        start_line(markup, tag_size("<", element, ">") + value.size + tag_size("</", element, ">\n"));
    if (room)
        put_tag(put(put_tag(room, "<", element, ">"), value), "</", element, ">\n");
}

void inl_markup_number(const struct markup *markup, enum element element, uint32_t value)
{
    struct digits digits;
    inl_markup_word(markup, element, inl_decimal(&digits, value));
}

void inl_markup_text(const struct markup *markup, enum element element, const char *text)
{
    if (!text)
        return;
    start_with_tag(markup, "<", element, ">");
    inl_markup_escaped(markup->out, text);
    char *room = inl_buffer_extend(markup->out, tag_size("</", element, ">\n"));
    if (room)
        put_tag(room, "</", element, ">\n");
}

static const char special_characters[] = "<>&\"";

static struct span entity_of(char special)
{
    switch (special) {
    case '<':
        return inl_span("&lt;");
    case '>':
        return inl_span("&gt;");
    case '&':
        return inl_span("&amp;");
    default:
        return inl_span("&quot;");
    }
}

/* Respells the buffer from `start` on. The text first moves up by `growth`, so that it needs no copy. */
static void spell_entities(struct buffer *out, size_t start, size_t growth)
{
    size_t size = out->size - start;
    if (!inl_buffer_extend(out, growth + 1))
        return;
    out->data[--out->size] = '\0';
    char *unwritten = out->data + start;
    const char *unread = memmove(unwritten + growth, unwritten, size);
    /* The two meet after the last entity, and the rest is then in its place. */
    while (unwritten < unread) {
        size_t plain = strcspn(unread, special_characters);
        struct span entity = entity_of(unread[plain]);
        unwritten = put((char *)memmove(unwritten, unread, plain) + plain, entity);
        unread += plain + 1;
    }
}

void inl_markup_escaped(struct buffer *out, const char *text)
{
    size_t start = out->size, growth = 0;
    for (const char *at = text; (at = strpbrk(at, special_characters)); at++)
        growth += entity_of(*at).size - 1;
    if (inl_append_escaped(out, text) && growth)
        spell_entities(out, start, growth);
}
