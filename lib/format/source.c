#include "format/source.h"

static uint32_t count_characters(const char *from, const char *to)
{
    uint32_t count = 0;
    for (; from < to; from++)
        count += (*from & 0xc0) != 0x80;
    return count;
}

/* Whether this is the last byte of a line end, which is LF, CRLF or a CR alone. */
static bool ends_line(struct span text, const char *at)
{
    return *at == '\n' || (*at == '\r' && (at + 1 == text.data + text.size || at[1] != '\n'));
}

static uint32_t count_line_ends(struct span text, const char *from, const char *to, char last_byte)
{
    uint32_t count = 0;
    for (; (from = memchr(from, last_byte, (size_t)(to - from))); from++)
        count += ends_line(text, from);
    return count;
}

static uint32_t column_of(struct span text, const char *at)
{
    const char *start = at;
    while (start > text.data && !ends_line(text, start - 1))
        start--;
    return count_characters(start, at) + 1;
}

struct place inl_source_place(struct source *source, const char *at)
{
    struct place *place = &source->counted_place;
    if (place->line == 0)
        *place = (struct place){source->name, 1, 1};
    const char *counted = source->text.data + source->counted;
    bool forward = at >= counted;
    const char *from = forward ? counted : at;
    const char *to = forward ? at : counted;

    uint32_t lines =
        count_line_ends(source->text, from, to, '\n') + count_line_ends(source->text, from, to, '\r');
    place->line = forward ? place->line + lines : place->line - lines;
    if (lines)
        place->column = column_of(source->text, at);
    else if (forward)
        place->column += count_characters(from, to);
    else
        place->column -= count_characters(from, to);
    source->counted = (size_t)(at - source->text.data);
    return *place;
}
