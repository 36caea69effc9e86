/*
 * What is known of the types and methods that last as long as the process, by handle and by id. Any thread
 * may add and look up without a lock, and nothing is ever removed.
 *
 * Nothing collectible may be added: the runtime gives the handle of a collected type or method to the next
 * one.
 */
#ifndef INLAY_CORECLR_PERMANENT_H
#define INLAY_CORECLR_PERMANENT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { PERMANENT_BUCKET_BITS = 15 };

/* Starts as {0}. */
struct permanent {
    _Atomic(const struct permanent_entry *) by_handle[1 << PERMANENT_BUCKET_BITS],
        by_id[1 << PERMANENT_BUCKET_BITS];
};

/* The value that was added for a handle, or NULL. */
void *permanent_value(const struct permanent *table, const void *handle);

/* The handle that was added last under an id, or NULL. */
void *permanent_handle(const struct permanent *table, uint64_t id);

/* Returns false if memory ran out. Two threads may add one handle, and then either value is found. */
bool permanent_add(struct permanent *table, void *handle, uint64_t id, void *value);

#endif
