/* Reading the text of an element or an attribute. A value that needs no decoding is used in place. */
#ifndef INLAY_FORMAT_XML_TEXT_H
#define INLAY_FORMAT_XML_TEXT_H

#include "base/wide.h"
#include "format/xml/scan.h"

/*
 * The first byte from `at` on that ends the text, needs decoding or is a NUL. Returns NULL if too little text
 * follows that byte for a window.
 */
static inline const char *xml_plain_text_end(const char *at, const char *end)
{
    for (; end - at > 2 * LANES + 2; at += LANES) {
        uint32_t stops = lanes_special(at);
        if (stops)
            return at + first_lane(stops);
    }
    return NULL;
}

/* Whether the end tag of a known element is at `at`, with no spaces in it. A window must fit there. */
static inline bool xml_is_end_of(const char *at, const struct tag *tag)
{
    uint32_t same = lanes_equal(lanes_load(at + 2), lanes_load(inl_xml_elements[tag->element].name));
    return memcmp(at, "</", 2) == 0 && first_lane(~same) == tag->name.size && at[2 + tag->name.size] == '>';
}

inlay_status inl_xml_any_text(struct scanner *scanner, const struct tag *tag, struct span *value);

/*
 * Reads the text of the known element that `tag` opened, and its end tag. The value is decoded and trimmed,
 * and lasts until the next one is read.
 */
INL_INLINE inlay_status xml_text(struct scanner *scanner, const struct tag *tag, struct span *value)
{
    const char *start = scanner->at;
    const char *stop = xml_plain_text_end(start, scanner->end);
    if (tag->is_empty || !stop || !xml_is_end_of(stop, tag) || (unsigned char)start[0] <= ' ' ||
        (unsigned char)stop[-1] <= ' ')
        return inl_xml_any_text(scanner, tag, value);
    *value = (struct span){start, (size_t)(stop - start)};
    scanner->at = stop + strlen("</>") + tag->name.size;
    return INLAY_OK;
}

/* Decodes an attribute's value as xml_text does text. */
inlay_status inl_xml_attribute_value(struct scanner *scanner, struct span raw, struct span *value);

#endif
