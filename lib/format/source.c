#include "format/source.h"

static uint32_t count_characters(const char *from, const char *to)
{
    uint32_t count = 0;
    for (; from < to; from++)
        count += (*from & 0xc0) != 0x80;
    return count;
}

static uint32_t count_lines(const char *from, const char *to)
{
    uint32_t count = 0;
    for (; (from = memchr(from, '\n', (size_t)(to - from))); from++)
        count++;
    return count;
}

static uint32_t column_of(const char *text, const char *at)
{
    const char *start = at;
    while (start > text && start[-1] != '\n')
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

    uint32_t lines = count_lines(from, to);
    place->line = forward ? place->line + lines : place->line - lines;
    if (lines)
        place->column = column_of(source->text.data, at);
    else if (forward)
        place->column += count_characters(from, to);
    else
        place->column -= count_characters(from, to);
    source->counted = (size_t)(at - source->text.data);
    return *place;
}
