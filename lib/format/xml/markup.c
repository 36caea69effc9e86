#include "format/xml/markup.h"

#include "base/escape.h"
#include "format/digits.h"

/* CoreCLR's reader splits a line after 255 bytes, so deep trees stop moving right. */
enum { MAX_LEVEL = 64, SPACES_PER_LEVEL = 2 };

/*
 * A copy of a fixed size needs no call into the C library. So the short parts of a line are copied with some
 * bytes after them, which the next part overwrites, and a line asks for this much spare room.
 */
enum {
    USUAL_INDENT = 32,
    SPARE_ROOM = MAX_LEVEL * SPACES_PER_LEVEL + 2 * (sizeof inl_xml_elements->name + sizeof "</ />\n")
};

/* Gives room for `size` bytes, two tags and an indent, or NULL. Pass the end of what is written to take_room.
 */
static inline char *find_room(struct buffer *out, size_t size)
{
    return inl_buffer_extend(out, size + SPARE_ROOM);
}

static inline void take_room(struct buffer *out, const char *end)
{
    out->size = (size_t)(end - out->data);
}

static inline char *put_indent(char *room, const struct markup *markup)
{
    size_t width = (size_t)SPACES_PER_LEVEL * (markup->level < MAX_LEVEL ? markup->level : MAX_LEVEL);
    for (size_t done = 0; done < width; done += USUAL_INDENT)
        memset(room + done, ' ', USUAL_INDENT);
    return room + width;
}

static inline char *put(char *room, struct span text)
{
    return (char *)memcpy(room, text.data, text.size) + text.size;
}

INL_INLINE char *put_tag(char *room, const char *before, enum element element, const char *after)
{
    const struct element_info *info = &inl_xml_elements[element];
    char *name = memcpy(put(room, inl_span(before)), info->name, sizeof info->name);
    return put(name + info->size, inl_span(after));
}

void inl_markup_indent(const struct markup *markup)
{
    char *room = find_room(markup->out, 0);
    if (room)
        take_room(markup->out, put_indent(room, markup));
}

INL_INLINE void start_with_tag(const struct markup *markup, const char *before, enum element element,
                               const char *after)
{
    char *room = find_room(markup->out, 0);
    if (room)
        take_room(markup->out, put_tag(put_indent(room, markup), before, element, after));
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
    char *room = find_room(markup->out, value.size);
    if (!room)
        return;
    room = put_tag(put_indent(room, markup), "<", element, ">");
    take_room(markup->out, put_tag(put(room, value), "</", element, ">\n"));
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
    char *room = find_room(markup->out, 0);
    if (room)
        take_room(markup->out, put_tag(room, "</", element, ">\n"));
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
