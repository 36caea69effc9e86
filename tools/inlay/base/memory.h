/*
 * Allocation that does not fail. Running out of memory is the one error that is not returned to the caller:
 * it goes to a handler, which ends the process.
 */
#ifndef INLAY_BASE_MEMORY_H
#define INLAY_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The handler must not return. With none, the process aborts. */
void memory_set_exhaustion_handler(void (*handler)(void));

/* Returns `memory`, or calls the handler if that is NULL. */
void *memory_required(void *memory) __attribute__((returns_nonnull));

/* Like calloc, and never NULL. */
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));

/* Returns `array` with room for item number `count`, doubling `*capacity` as needed. */
void *memory_grow(void *array, size_t count, size_t *capacity, size_t item_size);

#endif
