/*
 * XML syntax: tags, attributes and text, read in place. What nearly every line of a dump needs is inline
 * and goes 16 bytes at a time; the rest is in xml_scan.c and xml_text.c.
 */
#ifndef INLAY_FORMAT_XML_SCAN_H
#define INLAY_FORMAT_XML_SCAN_H

#include "base/simd.h"
#include "format/source.h"
#include "format/xml_names.h"

enum { ELEMENT_SLOTS = 256 };

struct scanner {
    const char *at, *end;
    struct source *source;
    inlay_error *error;
    const char *failed_at; /* the last error, which has no place yet: most never need one */
    bool lost;             /* after that error, nothing shows where the next record begins */
    struct buffer decoded; /* the last value, if it could not be used in place */
    struct buffer open_names;
    uint8_t elements[ELEMENT_SLOTS]; /* a hash table of the known names */
};

struct tag {
    const char *start; /* its "<" */
    struct span name;
    enum element element;
    bool is_end;            /* </Name> */
    bool is_empty;          /* <Name/> */
    struct span attributes; /* well formed */
};

/* The `%.*s` of input in a message. */
#define QUOTED(span) (int)((span).size < 80 ? (span).size : 80), (span).data

#define xml_fail(scanner, where, ...)                                                                        \
    ((scanner)->failed_at = (where), inl_fail((scanner)->error, INLAY_ERROR_FORMAT, __VA_ARGS__))

/* Gives the place `where` to a failure of the builder. */
static inline inlay_status xml_blame(struct scanner *scanner, const char *where, inlay_status status)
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

/* The 16 bytes at `at`, with NULs for those past the end. */
static inline lanes xml_window(const struct scanner *scanner, const char *at)
{
    if (__builtin_expect(scanner->end - at >= LANES, 1))
        return lanes_load(at);
    char tail[LANES] = {0};
    memcpy(tail, at, (size_t)(scanner->end - at));
    return lanes_load(tail);
}

static inline const char *xml_skip_spaces(const struct scanner *scanner, const char *at)
{
    for (;;) {
        lanes window = xml_window(scanner, at);
        uint32_t others = ALL_LANES & ~(lanes_are(window, ' ') | lanes_are(window, '\n'));
        if (!others) {
            at += LANES;
            continue;
        }
        at += first_lane(others);
        if (at == scanner->end || (*at != '\r' && *at != '\t'))
            return at;
        at++;
    }
}

static inline size_t xml_element_slot(const char *name, size_t size)
{
    return ((unsigned char)name[0] * 7U + (unsigned char)name[size - 1] * 29U + size * 3) % ELEMENT_SLOTS;
}

/* Whether `window` begins with the element's name, which is shorter than a window. */
static inline bool xml_window_names(lanes window, const struct element_info *info)
{
    return !(~lanes_equal(window, lanes_load(info->name)) & lanes_below(info->size));
}

/* Reads a tag of any spelling at the cursor, which is at a "<". */
inlay_status inl_xml_any_tag(struct scanner *scanner, struct tag *tag);

/* Takes a plain <Name> or </Name> with a known name at the cursor, if that is what stands there. */
static inline bool xml_take_plain_tag(struct scanner *scanner, struct tag *tag)
{
    const char *start = scanner->at;
    if (scanner->end - start < LANES + 2 || *start != '<')
        return false;
    bool is_end = start[1] == '/';
    const char *name = start + 1 + is_end;
    lanes window = lanes_load(name);
    uint32_t size = first_lane(lanes_are(window, '>') | 1U << LANES);
    enum element element = scanner->elements[xml_element_slot(name, size)];
    const struct element_info *info = &inl_xml_elements[element];
    if (!element || size == LANES || info->size != size || !xml_window_names(window, info))
        return false;
    *tag = (struct tag){.start = start, .name = {name, size}, .element = element, .is_end = is_end};
    scanner->at = name + size + 1;
    return true;
}

#define CDATA_OPENING "<![CDATA["
#define CDATA_CLOSING "]]>"

/* Passes `opening`, which is at the cursor, and all up to the end of `closing`. */
inlay_status inl_xml_pass_until(struct scanner *scanner, const char *opening, const char *closing);

/* Passes a comment or processing instruction at the cursor, if there is one, and says so in `*passed`. */
inlay_status inl_xml_pass_remark(struct scanner *scanner, bool *passed);

inlay_status inl_xml_next_any_tag(struct scanner *scanner, struct tag *tag);

/* The next tag, where only white space and remarks may come before it. */
static inline inlay_status xml_next_tag(struct scanner *scanner, struct tag *tag)
{
    scanner->at = xml_skip_spaces(scanner, scanner->at);
    return xml_take_plain_tag(scanner, tag) ? INLAY_OK : inl_xml_next_any_tag(scanner, tag);
}

/* The first byte from `at` on that ends text or needs decoding, or the end. */
static inline const char *xml_plain_text_end(const struct scanner *scanner, const char *at)
{
    for (; at < scanner->end; at += scanner->end - at < LANES ? scanner->end - at : LANES) {
        lanes window = xml_window(scanner, at);
        uint32_t stops = lanes_are(window, '<') | lanes_are(window, '&') | lanes_are(window, '\\') |
                         lanes_are(window, '\r');
        if (stops)
            return at + first_lane(stops);
    }
    return at;
}

inlay_status inl_xml_any_text(struct scanner *scanner, const struct tag *tag, struct span *value);

/*
 * Reads the text of the known element that `tag` opened, and its end tag. The value is decoded and trimmed,
 * and lasts until the next one is read.
 */
static inline inlay_status xml_text(struct scanner *scanner, const struct tag *tag, struct span *value)
{
    const char *start = scanner->at;
    const char *stop = xml_plain_text_end(scanner, start);
    const struct element_info *info = &inl_xml_elements[tag->element];
    if (tag->is_empty || scanner->end - stop < LANES + 2 || info->size >= LANES || stop[0] != '<' ||
        stop[1] != '/' || stop[2 + info->size] != '>' || !xml_window_names(lanes_load(stop + 2), info) ||
        (unsigned char)start[0] <= ' ' || (unsigned char)stop[-1] <= ' ')
        return inl_xml_any_text(scanner, tag, value);
    *value = (struct span){start, (size_t)(stop - start)};
    scanner->at = stop + 3 + info->size;
    return INLAY_OK;
}

struct xml_attribute {
    struct span name;
    struct span raw; /* between its quotes */
};

/* Takes the first attribute off a tag's `attributes`. False if there is none. */
bool inl_xml_take_attribute(struct span *attributes, struct xml_attribute *attribute);

/* Decodes an attribute's value as xml_text does text. */
inlay_status inl_xml_attribute_value(struct scanner *scanner, struct span raw, struct span *value);

/* Passes the content and end tag of the element that `tag` opened. */
inlay_status inl_xml_skip(struct scanner *scanner, const struct tag *tag, bool may_hold_methods);

#endif
