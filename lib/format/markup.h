/* Lines of XML, one tag or field each, as both XML writers lay them out. */
#ifndef INLAY_FORMAT_MARKUP_H
#define INLAY_FORMAT_MARKUP_H

#include "base/buffer.h"

/* CoreCLR's tokens of methods, which are the only ones that show their radix by themselves. */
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

/* A whole line, taken as it is. */
void inl_markup_line(const struct markup *markup, const char *line);

/* The same for a tag that changes the level. */
void inl_markup_open(struct markup *markup, const char *tag);
void inl_markup_close(struct markup *markup, const char *tag);

/* An element whose value needs no escape. */
void inl_markup_word(const struct markup *markup, const char *element, struct span value);
void inl_markup_number(const struct markup *markup, const char *element, uint32_t value);

/* An element that holds users' text. NULL writes nothing. */
void inl_markup_text(const struct markup *markup, const char *element, const char *text);

/* Users' text, safe between tags and between double quotes. */
void inl_markup_escaped(struct buffer *out, const char *text);

#endif
