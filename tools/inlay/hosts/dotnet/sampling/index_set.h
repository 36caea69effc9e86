/* A set of indexes into some array, which keeps them in the order in which they were added. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_INDEX_SET_H
#define INLAY_HOSTS_DOTNET_SAMPLING_INDEX_SET_H

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

struct index_set {
    uint32_t *items;
    uint32_t count;
    bool *holds; /* by index */
};

/* For the indexes below `limit`. */
static inline struct index_set index_set_make(uint32_t limit)
{
    return (struct index_set){memory_zeroed(limit, sizeof(uint32_t)), 0, memory_zeroed(limit, sizeof(bool))};
}

static inline void index_set_add(struct index_set *set, uint32_t index)
{
    if (!set->holds[index])
        set->items[set->count++] = index;
    set->holds[index] = true;
}

static inline void index_set_clear(struct index_set *set)
{
    while (set->count)
        set->holds[set->items[--set->count]] = false;
}

static inline void index_set_free(struct index_set *set)
{
    free(set->items);
    free(set->holds);
}

#endif
