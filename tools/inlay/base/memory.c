#include "base/memory.h"

static void (*on_exhaustion)(void);

void memory_set_exhaustion_handler(void (*handler)(void))
{
    on_exhaustion = handler;
}

void *memory_required(void *memory)
{
    if (memory)
        return memory;
    if (on_exhaustion)
        on_exhaustion();
    abort();
}

void *memory_zeroed(size_t count, size_t size)
{
    return memory_required(calloc(count ? count : 1, size));
}

void *memory_grow(void *array, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return array;
    *capacity = count < 8 ? 16 : 2 * count;
    return memory_required(reallocarray(array, *capacity, item_size));
}
