/* Taking text apart line by line and word by word. */
#ifndef INLAY_FORMAT_LINES_H
#define INLAY_FORMAT_LINES_H

#include "base/buffer.h"

#define NO_BREAK_SPACE "\xc2\xa0"

static inline struct span inl_head(struct span text, size_t size)
{
    return (struct span){text.data, size};
}

static inline struct span inl_at_most(struct span text, size_t size)
{
    return text.size < size ? text : inl_head(text, size);
}

static inline struct span inl_tail(struct span text, size_t skipped)
{
    return (struct span){text.data + skipped, text.size - skipped};
}

static inline bool inl_starts_with(struct span text, const char *start)
{
    size_t size = strlen(start);
    return text.size >= size && memcmp(text.data, start, size) == 0;
}

/* These remove a prefix or a suffix from `text`, and return whether it was there. */

static inline bool inl_take(struct span *text, const char *start)
{
    bool found = inl_starts_with(*text, start);
    if (found)
        *text = inl_tail(*text, strlen(start));
    return found;
}

/* `start` is in lower case, and the text may be in any. */
static inline bool inl_take_keyword(struct span *text, const char *start)
{
    bool found = inl_span_is_keyword(inl_at_most(*text, strlen(start)), start);
    if (found)
        *text = inl_tail(*text, strlen(start));
    return found;
}

static inline bool inl_take_last(struct span *text, const char *end)
{
    size_t size = strlen(end);
    bool found = text->size >= size && memcmp(text->data + text->size - size, end, size) == 0;
    if (found)
        text->size -= size;
    return found;
}

/* A space or a tab, or the no-break space that a web page leaves in a paste. */
static inline bool inl_take_blank(struct span *text)
{
    return inl_take(text, " ") || inl_take(text, "\t") || inl_take(text, NO_BREAK_SPACE);
}

static inline bool inl_take_last_blank(struct span *text)
{
    return inl_take_last(text, " ") || inl_take_last(text, "\t") || inl_take_last(text, NO_BREAK_SPACE);
}

static inline struct span inl_without_blanks(struct span text)
{
    while (inl_take_blank(&text))
        continue;
    while (inl_take_last_blank(&text))
        continue;
    return text;
}

/* Where `part` first occurs, or the size of the text. */
static inline size_t inl_index_of(struct span text, const char *part)
{
    const char *found = text.size ? memmem(text.data, text.size, part, strlen(part)) : NULL;
    return found ? (size_t)(found - text.data) : text.size;
}

static inline bool inl_contains(struct span text, const char *part)
{
    return inl_index_of(text, part) < text.size;
}

/*
 * This searches 1 KiB at a time. Otherwise every line of a file with only CRs would start a search for an LF
 * through the whole file.
 */
static inline size_t inl_line_size(struct span text)
{
    enum { WINDOW = 1024 };
    for (size_t at = 0; at < text.size; at += WINDOW) {
        struct span window = inl_at_most(inl_tail(text, at), WINDOW);
        const char *feed = memchr(window.data, '\n', window.size);
        const char *carriage = memchr(window.data, '\r', feed ? (size_t)(feed - window.data) : window.size);
        if (carriage || feed)
            return (size_t)((carriage ? carriage : feed) - text.data);
    }
    return text.size;
}

/* Removes the first line and its LF, CRLF or CR from `text`. Returns the line without its line end. */
static inline struct span inl_take_line(struct span *text)
{
    struct span line = inl_head(*text, inl_line_size(*text));
    *text = inl_tail(*text, line.size);
    inl_take(text, "\r");
    inl_take(text, "\n");
    return line;
}

/* Removes and returns the next run of characters that are not blank. At the end of the text it is empty. */
static inline struct span inl_take_word(struct span *text)
{
    while (inl_take_blank(text))
        continue;
    struct span word = inl_head(*text, 0);
    while (text->size && !inl_take_blank(text)) {
        *text = inl_tail(*text, 1);
        word.size++;
    }
    return word;
}

#endif
