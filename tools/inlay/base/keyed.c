#include "base/keyed.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"
#include "base/sorted.h"

enum { FEW = 64, DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void insertion_sort(struct keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct keyed item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static void sort_by_digit(struct keyed *items, struct keyed *spare, size_t count, unsigned shift)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(items[i].key >> shift) % DIGITS + 1]++;
    for (size_t digit = 0; digit < DIGITS; digit++)
        starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++)
        spare[starts[(items[i].key >> shift) % DIGITS]++] = items[i];
    memcpy(items, spare, count * sizeof *items);
}

void keyed_sort(struct keyed *items, size_t count)
{
    if (count <= FEW) {
        insertion_sort(items, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    struct keyed *spare = memory_zeroed(count, sizeof *spare);
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS)
        if ((varying >> shift) % DIGITS)
            sort_by_digit(items, spare, count, shift);
    free(spare);
}

size_t keyed_run(const struct keyed *items, size_t count)
{
    size_t length = 0;
    while (length < count && items[length].key == items[0].key)
        length++;
    return length;
}

size_t keyed_find(const struct keyed *items, size_t count, uint64_t key)
{
    return FIRST_AT_LEAST(items, 0, count, key, key);
}

uint64_t key_of_bytes(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

uint64_t key_with(uint64_t key, uint64_t value)
{
    return XXH3_64bits_withSeed(&value, sizeof value, key);
}
