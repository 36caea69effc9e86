/* A growing hash map from 64-bit keys to numbers other than 0. */
#ifndef INLAY_BASE_MAP_H
#define INLAY_BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct map_slot {
    uint64_t key;
    uint32_t value; /* 0 in an empty slot */
};

/* Starts as {0}. */
struct map {
    struct map_slot *slots;
    size_t count, capacity;
};

/* Spreads every bit of `value` over the upper half of the result. */
static inline uint64_t inl_mix(uint64_t value)
{
    value *= UINT64_C(0x9e3779b97f4a7c15);
    return (value ^ value >> 32) * UINT64_C(0xd6e8feb86659fd93);
}

static inline size_t inl_map_home(const struct map *map, uint64_t key)
{
    return (size_t)(inl_mix(key) >> 32) & (map->capacity - 1);
}

/* The slot that has `key`, or the empty one where it belongs. The capacity is not 0. */
static inline struct map_slot *inl_map_slot(const struct map *map, uint64_t key)
{
    size_t last = map->capacity - 1;
    size_t at = inl_map_home(map, key);
    while (map->slots[at].value && map->slots[at].key != key)
        at = (at + 1) & last;
    return &map->slots[at];
}

/* 0 if the key is absent. */
static inline uint32_t inl_map_get(const struct map *map, uint64_t key)
{
    return map->capacity ? inl_map_slot(map, key)->value : 0;
}

/* Adds a key that is absent. Fails, changing nothing, if memory runs out. */
bool inl_map_add(struct map *map, uint64_t key, uint32_t value);

void inl_map_free(struct map *map);

#endif
