#include "format/markup.h"

#include "base/escape.h"
#include "format/digits.h"

/* CoreCLR's reader splits a line after 255 bytes, so deep trees stop moving right. */
enum { MAX_LEVEL = 64, SPACES_PER_LEVEL = 2 };

void inl_markup_indent(const struct markup *markup)
{
    size_t width = (size_t)SPACES_PER_LEVEL * (markup->level < MAX_LEVEL ? markup->level : MAX_LEVEL);
    char *room = inl_buffer_extend(markup->out, width);
    if (room)
        memset(room, ' ', width);
}

void inl_markup_line(const struct markup *markup, const char *line)
{
    inl_markup_indent(markup);
    inl_buffer_text(markup->out, line);
    inl_buffer_text(markup->out, "\n");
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

static void begin_field(const struct markup *markup, struct span element)
{
    inl_markup_indent(markup);
    inl_buffer_text(markup->out, "<");
    inl_buffer_append(markup->out, element.data, element.size);
    inl_buffer_text(markup->out, ">");
}

static void end_field(const struct markup *markup, struct span element)
{
    inl_buffer_text(markup->out, "</");
    inl_buffer_append(markup->out, element.data, element.size);
    inl_buffer_text(markup->out, ">\n");
}

void inl_markup_word(const struct markup *markup, const char *element, struct span value)
{
    struct span name = inl_span(element);
    begin_field(markup, name);
    inl_buffer_append(markup->out, value.data, value.size);
    end_field(markup, name);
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
    struct span name = inl_span(element);
    begin_field(markup, name);
    inl_markup_escaped(markup->out, text);
    end_field(markup, name);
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
