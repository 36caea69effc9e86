/* Reading bytes that may be damaged. A read past the end gives zeros and marks the cursor as failed. */
#ifndef INLAY_CORECLR_SYMBOLS_CURSOR_H
#define INLAY_CORECLR_SYMBOLS_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct cursor {
    const uint8_t *at;
    size_t left;
    bool failed;
};

/* Moves past `size` bytes, and returns a cursor on them. If there are too few, both cursors have failed. */
static inline struct cursor cursor_take(struct cursor *cursor, uint64_t size)
{
    if (cursor->failed || size > cursor->left)
        return *cursor = (struct cursor){.failed = true};
    struct cursor taken = {.at = cursor->at, .left = (size_t)size};
    if (size)
        cursor->at += size;
    cursor->left -= taken.left;
    return taken;
}

/* A cursor on what lies `offset` bytes further on. */
static inline struct cursor cursor_from(struct cursor cursor, uint64_t offset)
{
    cursor_take(&cursor, offset);
    return cursor;
}

/* A little-endian number of up to four bytes. */
static inline uint32_t cursor_number(struct cursor *cursor, unsigned size)
{
    struct cursor bytes = cursor_take(cursor, size);
    uint32_t number = 0;
    for (size_t i = 0; i < bytes.left; i++)
        number |= (uint32_t)bytes.at[i] << 8 * i;
    return number;
}

/* The same at an offset, without moving. */
static inline uint32_t cursor_number_at(struct cursor cursor, uint64_t offset, unsigned size)
{
    cursor_take(&cursor, offset);
    return cursor_number(&cursor, size);
}

#endif
