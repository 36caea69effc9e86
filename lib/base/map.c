#include "base/map.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 32 };

static bool grow(struct map *map)
{
    struct map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY};
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            *inl_map_slot(&grown, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = grown;
    return true;
}

bool inl_map_add(struct map *map, uint64_t key, uint32_t value)
{
    if (map->count >= map->capacity / 8 * 5 && !grow(map))
        return false;
    *inl_map_slot(map, key) = (struct map_slot){key, value};
    map->count++;
    return true;
}

void inl_map_free(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
