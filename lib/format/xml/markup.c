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

/* A character as XML must spell it. */
static struct span spelling(const char *character)
{
    switch (*character) {
    case '<':
        return inl_span("&lt;");
    case '>':
        return inl_span("&gt;");
    case '&':
        return inl_span("&amp;");
    case '"':
        return inl_span("&quot;");
    default:
        return (struct span){character, 1};
    }
}

/* Respells the buffer from `start` on, working backwards so that it needs no copy. */
static void spell_entities(struct buffer *out, size_t start)
{
    size_t unread = out->size;
    size_t growth = 0;
    for (size_t i = start; i < unread; i++)
        growth += spelling(out->data + i).size - 1;
    if (!inl_buffer_extend(out, growth))
        return;
    for (size_t unwritten = out->size; unread > start;) {
        struct span text = spelling(out->data + --unread);
        unwritten -= text.size;
        memmove(out->data + unwritten, text.data, text.size);
    }
}

void inl_markup_escaped(struct buffer *out, const char *text)
{
    size_t start = out->size;
    if (inl_append_escaped(out, text) && strpbrk(text, "<>&\""))
        spell_entities(out, start);
}
