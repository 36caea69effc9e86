/* Writing XML with one tag or field on each line. Both XML writers use this layout. */
#ifndef INLAY_FORMAT_XML_MARKUP_H
#define INLAY_FORMAT_XML_MARKUP_H

#include "base/buffer.h"
#include "format/xml/names.h"

#define XML_OPENING XML_DECLARATION "<InlineForest>\n"

/* Whether this is a CoreCLR method token. Only those can be recognised as hex without a 0x prefix. */
static inline bool inl_is_method_token(uint32_t token)
{
    return token >> 24 == 0x06;
}

struct markup {
    struct buffer *out;
    uint32_t level; /* of indentation */
};

/* Starts a line, which the caller finishes. */
void inl_markup_indent(const struct markup *markup);

/* These write a tag on a line, and change the level. */
void inl_markup_open(struct markup *markup, enum element element);
void inl_markup_close(struct markup *markup, enum element element);

/*
 * Opens a list of calls. An empty list is written complete, as <Inlines />, which is the only spelling that
 * CoreCLR's reader knows.
 */
void inl_markup_open_calls(struct markup *markup, bool is_empty);

/* An element whose value needs no escape. */
void inl_markup_word(const struct markup *markup, enum element element, struct span value);
void inl_markup_number(const struct markup *markup, enum element element, uint32_t value);

/* An element that holds users' text. NULL writes nothing. */
void inl_markup_text(const struct markup *markup, enum element element, const char *text);

/* Users' text, safe between tags and between double quotes. */
void inl_markup_escaped(struct buffer *out, const char *text);

#endif
