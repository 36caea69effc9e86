/* Strict parsing of unsigned numbers: digits only, with overflow refused. */
#ifndef INLAY_BASE_NUMBER_H
#define INLAY_BASE_NUMBER_H

#include "base/buffer.h"

/* The value of a hex digit, or 16 and up for any other byte. */
static inline unsigned inl_digit(char c)
{
    unsigned decimal = (unsigned char)c - (unsigned)'0';
    unsigned letter = ((unsigned char)c | 0x20U) - (unsigned)'a';
    return decimal < 10 ? decimal : letter < 6 ? letter + 10 : 16;
}

static inline bool inl_has_hex_prefix(struct span text)
{
    return text.size > 2 && text.data[0] == '0' && (text.data[1] | 0x20) == 'x';
}

/* Reads `text` in `radix` (10 or 16), or in hex after a 0x prefix. */
bool inl_parse_u64(struct span text, unsigned radix, uint64_t *value);
bool inl_parse_u32(struct span text, unsigned radix, uint32_t *value);

#endif
