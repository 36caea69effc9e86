#include "format/markup.h"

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

void inl_markup_line(const struct markup *markup, const char *line)
{
    struct span text = {line, strlen(line)};
    char *room = start_line(markup, text.size + 1);
    if (room)
        *put(room, text) = '\n';
}

void inl_markup_open(struct markup *markup, const char *tag)
{
    inl_markup_line(markup, tag);
    markup->level++;
}

void inl_markup_close(struct markup *markup, const char *tag)
{
    markup->level--;
    inl_markup_line(markup, tag);
}

enum { OPENING_MARKS = sizeof "<>" - 1, CLOSING_MARKS = sizeof "</>\n" - 1 };

static char *put_opening(char *room, struct span element)
{
    return put(put(put(room, inl_span("<")), element), inl_span(">"));
}

static void put_closing(char *room, struct span element)
{
    put(put(put(room, inl_span("</")), element), inl_span(">\n"));
}

void inl_markup_word(const struct markup *markup, const char *element, struct span value)
{
    struct span name = {element, strlen(element)};
    char *room = start_line(markup, OPENING_MARKS + 2 * name.size + value.size + CLOSING_MARKS);
    if (room)
        put_closing(put(put_opening(room, name), value), name);
}

void inl_markup_number(const struct markup *markup, const char *element, uint32_t value)
{
    struct digits digits;
    inl_markup_word(markup, element, inl_decimal(&digits, value));
}

void inl_markup_text(const struct markup *markup, const char *element, const char *text)
{
    if (!text)
        return;
    struct span name = {element, strlen(element)};
    char *room = start_line(markup, OPENING_MARKS + name.size);
    if (room)
        put_opening(room, name);
    inl_markup_escaped(markup->out, text);
    room = inl_buffer_extend(markup->out, name.size + CLOSING_MARKS);
    if (room)
        put_closing(room, name);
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
