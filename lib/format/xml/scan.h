/*
 * Scanning XML tags and attributes in place. The path that nearly every line of a dump takes is inline and
 * examines 16 bytes, a *window*, at a time. The general cases are in scan.c, and text.h reads values.
 */
#ifndef INLAY_FORMAT_XML_SCAN_H
#define INLAY_FORMAT_XML_SCAN_H

#include "base/simd.h"
#include "format/source.h"
#include "format/xml/names.h"

/* A tag exactly as dumps spell it, such as <Token>, </Inline> or <Inlines />, without its "<". */
struct spelling {
    char text[LANES];
    uint16_t lanes; /* a bit for each byte of `text` that is in use */
    uint8_t element, name_size;
    bool is_end, is_empty;
};

enum { ELEMENT_SLOTS = 256, SPELLING_BITS = 8 };

struct scanner {
    const char *at, *end;
    struct source *source;
    inlay_error *error;
    const char *failed_at; /* where the last error was; its line is computed only if it is reported */
    bool lost;             /* after that error, the start of the next record cannot be found */
    struct buffer decoded; /* the last value, if it could not be used in place */
    struct buffer open_names;
    uint8_t elements[ELEMENT_SLOTS]; /* a hash table of the known names */
    struct spelling
        spellings[1 << SPELLING_BITS]; /* a hash table too; a spelling that collides is left out */
};

struct tag {
    const char *start; /* its "<" */
    struct span name;
    enum element element;
    bool is_end;            /* </Name> */
    bool is_empty;          /* <Name/> */
    struct span attributes; /* well formed */
};

/* The two arguments of a `%.*s` that quotes input in a message. */
#define QUOTED(span) (int)((span).size < 80 ? (span).size : 80), (span).data

#define xml_fail(scanner, where, ...)                                                                        \
    ((scanner)->failed_at = (where), inl_fail((scanner)->error, INLAY_ERROR_FORMAT, __VA_ARGS__))

/* If `status` is a failure, such as one from the builder, records `where` as its position. */
static inline inlay_status xml_locate(struct scanner *scanner, const char *where, inlay_status status)
{
    if (status != INLAY_OK)
        scanner->failed_at = where;
    return status;
}

void inl_xml_start(struct scanner *scanner, struct source *source, inlay_error *error);
void inl_xml_stop(struct scanner *scanner);

static inline bool xml_is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static inline bool xml_starts_with(const struct scanner *scanner, const char *at, const char *text)
{
    return (size_t)(scanner->end - at) >= strlen(text) && memcmp(at, text, strlen(text)) == 0;
}

static inline const char *xml_after_spaces(const char *at, const char *end)
{
    while (at < end && xml_is_space(*at))
        at++;
    return at;
}

/* `size` is the length of the spelling without its ">". */
static inline size_t xml_spelling_slot(const char *text, uint32_t size)
{
    uint32_t start = (unsigned char)text[0] | (uint32_t)(unsigned char)text[1] << 8;
    return (start + (size << 16)) * 0x9e3779b1U >> (32 - SPELLING_BITS);
}

static inline uint32_t xml_indentation_lanes(const char *at)
{
    lanes window = lanes_load(at);
    return lanes_marked(lanes_or(lanes_mark(window, ' '), lanes_mark(window, '\n')));
}

/* Skips a line end and the next line's indentation. Returns NULL if too little text is left for a window. */
static inline const char *xml_after_indentation(const char *at, const char *end)
{
    for (; end - at > 3 * LANES; at += 2 * LANES) {
        uint32_t others =
            ~(xml_indentation_lanes(at) | xml_indentation_lanes(at + LANES) << LANES | (*at == '\r'));
        if (others)
            return at + first_lane(others);
    }
    return NULL;
}

/* Reads a tag of any spelling at the cursor, which is at a "<". */
inlay_status inl_xml_any_tag(struct scanner *scanner, struct tag *tag);

/* Takes the next tag if it has one of the scanner's spellings, and only indentation comes before it. */
static inline bool xml_take_plain_tag(struct scanner *scanner, struct tag *tag)
{
    const char *start = xml_after_indentation(scanner->at, scanner->end);
    if (!start || *start != '<')
        return false;
    lanes window = lanes_load(start + 1);
    uint32_t size = first_lane(lanes_are(window, '>') | 1U << LANES);
    const struct spelling *known = &scanner->spellings[xml_spelling_slot(start + 1, size)];
    if ((lanes_equal(window, lanes_load(known->text)) & known->lanes) != lanes_below(size + 1))
        return false;
    /* The members are set one by one, because gcc clears a whole tag with stores that stall later loads. */
    tag->start = start;
    tag->name = (struct span){start + 1 + known->is_end, known->name_size};
    tag->element = known->element;
    tag->is_end = known->is_end;
    tag->is_empty = known->is_empty;
    tag->attributes = (struct span){0};
    scanner->at = start + size + 2;
    return true;
}

#define CDATA_OPENING "<![CDATA["
#define CDATA_CLOSING "]]>"

/* Skips `opening`, which is at the cursor, and everything up to the end of `closing`. */
inlay_status inl_xml_skip_until(struct scanner *scanner, const char *opening, const char *closing);

/* Skips a comment or processing instruction at the cursor. `*skipped` says whether there was one. */
inlay_status inl_xml_skip_comment(struct scanner *scanner, bool *skipped);

inlay_status inl_xml_next_any_tag(struct scanner *scanner, struct tag *tag);

/* Reads the next tag. Only white space, comments and processing instructions may come before it. */
static inline inlay_status xml_next_tag(struct scanner *scanner, struct tag *tag)
{
    return xml_take_plain_tag(scanner, tag) ? INLAY_OK : inl_xml_next_any_tag(scanner, tag);
}

struct xml_attribute {
    struct span name;
    struct span raw; /* between its quotes */
};

/* Removes the first attribute from a tag's `attributes`. Returns false if there is none. */
bool inl_xml_take_attribute(struct span *attributes, struct xml_attribute *attribute);

/* Skips the content and the end tag of the element that `tag` opened. */
inlay_status inl_xml_skip(struct scanner *scanner, const struct tag *tag, bool may_hold_methods);

#endif
