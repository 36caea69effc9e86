#include "base/map.h"

#include <stdlib.h>

#include "base/buffer.h"

enum { FIRST_CAPACITY = 32 };

/*
 * This avoids calloc. A probe would read each of its fresh pages before writing it, so the page would fault
 * twice and interrupt the other threads.
 */
static struct map_slot *empty_slots(size_t count)
{
    struct buffer room = {0};
    size_t size = count * sizeof(struct map_slot);
    return inl_buffer_reserve(&room, size) ? memset(room.data, 0, size) : NULL;
}

static bool grow(struct map *map)
{
    struct map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY};
    grown.slots = empty_slots(grown.capacity);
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
