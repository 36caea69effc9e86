/* Formatting numbers for the writers, which would otherwise spend most of their time in printf. */
#ifndef INLAY_FORMAT_DIGITS_H
#define INLAY_FORMAT_DIGITS_H

#include "base/buffer.h"

/* Room for "0x" and sixteen digits. The text is built from the end. */
struct digits {
    char room[18];
};

enum { DIGITS_32 = 8, DIGITS_64 = 16 };

/* These return text that is stored in `digits`. */

static inline struct span inl_decimal(struct digits *digits, uint32_t value)
{
    char *end = digits->room + sizeof digits->room;
    char *first = end;
    do {
        *--first = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    return (struct span){first, (size_t)(end - first)};
}

static inline struct span inl_hex(struct digits *digits, uint64_t value, size_t width)
{
    char *first = digits->room + sizeof digits->room - width;
    for (size_t i = width; i > 0; i--, value >>= 4)
        first[i - 1] = "0123456789abcdef"[value & 15];
    return (struct span){first, width};
}

static inline struct span inl_prefixed_hex(struct digits *digits, uint64_t value, size_t width)
{
    char *first = digits->room + sizeof digits->room - inl_hex(digits, value, width).size - 2;
    first[0] = '0';
    first[1] = 'x';
    return (struct span){first, width + 2};
}

#endif
