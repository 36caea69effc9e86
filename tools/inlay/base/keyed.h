/* Grouping and ordering by 64-bit keys, in linear time whatever the input. */
#ifndef INLAY_BASE_KEYED_H
#define INLAY_BASE_KEYED_H

#include <stddef.h>
#include <stdint.h>

/* Stands for item `index` of some other array. */
struct keyed {
    uint64_t key;
    uint32_t index;
};

/* Keeps equal keys in their order, so sorting again by another key refines it. */
void keyed_sort(struct keyed *items, size_t count);

/* How many items from the first on have its key. */
size_t keyed_run(const struct keyed *items, size_t count);

/* In sorted items, the index of the first whose key is not less than this one; or `count`. */
size_t keyed_find(const struct keyed *items, size_t count, uint64_t key);

/* -1, 0 or 1, for qsort. */
static inline int compare_numbers(uint64_t first, uint64_t second)
{
    return (first > second) - (first < second);
}

/* Hashes wide enough to stand for what was hashed. */
uint64_t key_of_bytes(const void *bytes, size_t size);
uint64_t key_with(uint64_t key, uint64_t value);

#endif
