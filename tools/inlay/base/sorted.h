/* Binary search in an array of structs that is sorted by one member, an unsigned number of 32 or 64 bits. */
#ifndef INLAY_BASE_SORTED_H
#define INLAY_BASE_SORTED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The first index from `start` on whose member is at least, or is above, the key; or else `end`. */
#define FIRST_AT_LEAST(items, start, end, member, key)                                                       \
    sorted_search(SORTED_COLUMN(items, member), start, end, key, false)
#define FIRST_ABOVE(items, start, end, member, key)                                                          \
    sorted_search(SORTED_COLUMN(items, member), start, end, key, true)

struct sorted_column {
    const void *items;
    size_t item_size, member_offset, member_size;
};

#define SORTED_COLUMN(items, member)                                                                         \
    ((struct sorted_column){(items), sizeof *(items), offsetof(__typeof__(*(items)), member),                \
                            sizeof(items)->member})

static inline uint64_t sorted_key_at(struct sorted_column column, size_t index)
{
    const char *member = (const char *)column.items + index * column.item_size + column.member_offset;
    uint32_t narrow;
    uint64_t wide;
    if (column.member_size == sizeof narrow) {
        memcpy(&narrow, member, sizeof narrow);
        return narrow;
    }
    memcpy(&wide, member, sizeof wide);
    return wide;
}

static inline size_t sorted_search(struct sorted_column column, size_t low, size_t high, uint64_t key,
                                   bool skips_equal)
{
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        uint64_t found = sorted_key_at(column, middle);
        if (found < key || (skips_equal && found == key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#endif
