/*
 * The fast path's cursor, which takes whole lines of the usual spelling.
 *
 * A *gap* is a line end with the indentation that follows it. The cursor predicts the size of the next gap
 * and only checks it, so the position of a field does not wait for the bytes before it, and the processor
 * works on several lines at once. Each function here takes a whole element, or leaves the position as it is.
 */
#ifndef INLAY_FORMAT_XML_CURSOR_H
#define INLAY_FORMAT_XML_CURSOR_H

#include "base/wide.h"
#include "format/digits.h"
#include "format/xml/scan.h"

/* A gap is shorter than MAX_GAP. No function reads more than LINE_ROOM bytes without checking for the end. */
enum { MAX_GAP = 2 * WIDE, LINE_ROOM = MAX_GAP + 3 * WIDE };

struct lines {
    enum vectors vectors;
    const char *at;    /* at the gap before the next tag */
    const char *limit; /* LINE_ROOM before the end of the text */
    const char *blank; /* the longest gap, with this file's kind of line end */
    size_t gap;
    uint64_t gap_bits; /* a bit for each of its bytes */
};

/* The spelling of an element's tags. The functions below are inlined, which makes these constants. */
struct tags {
    const char *start, *end;
};

#define TAGS(name) ((struct tags){"<" name ">", "</" name ">"})

/* More than LINE_ROOM bytes follow the scanner's cursor. */
INL_INLINE struct lines lines_start(enum vectors vectors, const struct scanner *scanner)
{
    static const char blank[] = "\r\n                                                                ";
    _Static_assert(sizeof blank > MAX_GAP + 1, "it is long enough without its CR");
    return (struct lines){vectors, scanner->at, scanner->end - LINE_ROOM, blank + (*scanner->at != '\r'), 0,
                          0};
}

/* `at` has room for the text. */
INL_INLINE bool is_text(const char *at, const char *text)
{
    return INL_LIKELY(memcmp(at, text, strlen(text)) == 0);
}

/* A bit for each of 64 bytes that is the same in both places. */
INL_INLINE uint64_t same_bytes(enum vectors vectors, const char *a, const char *b)
{
    return wide_same(vectors, a, b) | (uint64_t)wide_same(vectors, a + WIDE, b + WIDE) << WIDE;
}

/* `count` is below 64. */
INL_INLINE uint64_t low_bits(size_t count)
{
    return (UINT64_C(1) << count) - 1;
}

INL_INLINE void expect_gap(struct lines *lines, size_t gap)
{
    lines->gap = gap;
    lines->gap_bits = low_bits(gap);
}

/* Few gaps need the second comparison. */
INL_INLINE bool is_at_gap(const struct lines *lines)
{
    uint64_t unmatched = lines->gap_bits & ~(uint64_t)wide_same(lines->vectors, lines->at, lines->blank);
    return INL_LIKELY(!unmatched) ||
           !(unmatched &
             ~((uint64_t)wide_same(lines->vectors, lines->at + WIDE, lines->blank + WIDE) << WIDE));
}

/* The start of the next line's text, if its gap is as predicted. */
INL_INLINE const char *next_line(const struct lines *lines)
{
    return INL_LIKELY(lines->at < lines->limit) && is_at_gap(lines) ? lines->at + lines->gap : NULL;
}

/*
 * The same where the indentation usually changes by `change`. If it changes otherwise, this measures it.
 * Returns NULL only at the end of the text.
 */
INL_INLINE const char *next_indented_line(struct lines *lines, int change)
{
    if (lines->at >= lines->limit)
        return NULL;
    expect_gap(lines, (lines->gap + (size_t)change) % MAX_GAP);
    if (!INL_LIKELY(lines->at[lines->gap] == '<' && is_at_gap(lines))) {
        uint64_t others = ~same_bytes(lines->vectors, lines->at, lines->blank) | UINT64_C(1) << (MAX_GAP - 1);
        expect_gap(lines, (size_t)__builtin_ctzll(others));
    }
    return lines->at + lines->gap;
}

/* Moves past `text` if it is at `at`, which may be NULL. */
INL_INLINE bool take_at(struct lines *lines, const char *at, const char *text)
{
    if (!at || !is_text(at, text))
        return false;
    lines->at = at + strlen(text);
    return true;
}

/* The text after `opening`, if `line` is not NULL and starts with that. */
INL_INLINE const char *after(const char *line, const char *opening)
{
    return line && is_text(line, opening) ? line + strlen(opening) : NULL;
}

INL_INLINE bool take_hex(struct lines *lines, const char *line, struct tags tags, size_t size,
                         uint64_t *value)
{
    const char *digits = after(line, tags.start);
    return digits && INL_LIKELY(wide_hex(lines->vectors, digits, size, value)) &&
           take_at(lines, digits + size, tags.end);
}

INL_INLINE bool take_decimal(struct lines *lines, const char *line, struct tags tags, uint32_t *number)
{
    const char *digits = after(line, tags.start);
    uint32_t value = 0;
    size_t size = digits ? inl_parse_short_decimal(digits, &value) : 0;
    if (!size || !take_at(lines, digits + size, tags.end))
        return false;
    *number = value;
    return true;
}

/* The first special byte from `at` on, or NULL if the end of the text is near. */
INL_INLINE const char *find_special(const struct lines *lines, const char *at)
{
    for (; at < lines->limit; at += 2 * WIDE) {
        uint64_t special =
            wide_special(lines->vectors, at) | (uint64_t)wide_special(lines->vectors, at + WIDE) << WIDE;
        if (special)
            return at + __builtin_ctzll(special);
    }
    return NULL;
}

/* Whether a value at `start` needs neither decoding nor trimming, and is followed by `end_tag`. */
INL_INLINE bool find_plain_value(const struct lines *lines, const char *start, const char *end_tag,
                                 struct span *value)
{
    const char *stop = find_special(lines, start);
    if (!INL_LIKELY(stop && (size_t)(stop - start - 1) < INLAY_MAX_TEXT && (unsigned char)start[0] > ' ' &&
                    (unsigned char)stop[-1] > ' ' && is_text(stop, end_tag)))
        return false;
    *value = (struct span){start, (size_t)(stop - start)};
    return true;
}

INL_INLINE void take_value(struct lines *lines, struct span value, const char *end_tag)
{
    lines->at = value.data + value.size + strlen(end_tag);
}

/* The processor's own prefetching stops at the end of each page. A call takes about this many cache lines. */
INL_INLINE void prefetch_text_ahead(const struct lines *lines)
{
    enum { AHEAD = 4096, LINES = 8 };
#pragma GCC unroll 8
    for (size_t line = 0; line < LINES; line++)
        __builtin_prefetch(lines->at + AHEAD + line * CACHE_LINE);
}

#endif
