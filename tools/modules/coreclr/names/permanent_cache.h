/*
 * What is known of the types and methods that last as long as the process, by handle and by id. Any thread
 * may add, and look up without a lock, and nothing is ever removed.
 *
 * Nothing collectible may be added: the runtime gives the handle of a collected type or method to the next
 * one.
 */
#ifndef INLAY_CORECLR_PERMANENT_CACHE_H
#define INLAY_CORECLR_PERMANENT_CACHE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts as {0}, or with only `is_small` set, for a table that seldom has more than a few thousand entries.
 */
struct permanent {
    _Atomic(struct permanent_bucket *) buckets; /* NULL until the first entry is added */
    bool is_small;
};

/* The value that was added for a handle, or NULL. */
void *permanent_value(const struct permanent *table, const void *handle);

/*
 * The JIT's own work evicts the table from the cache, so permanent_value misses twice: in the bucket and then
 * in the entry. These start the two loads early. Call them in this order, with other work between.
 */
void permanent_prefetch_bucket(const struct permanent *table, const void *handle);
void permanent_prefetch_entry(const struct permanent *table, const void *handle);

/* The handle that was added last under an id, or NULL. */
void *permanent_handle(const struct permanent *table, uint64_t id);

/* Returns false if memory ran out. Two threads may add one handle, and then either value is found. */
bool permanent_add(struct permanent *table, void *handle, uint64_t id, void *value);

/*
 * Room for a value beside its own entry, which saves each lookup a cache miss. NULL if memory ran out. Fill
 * it in, and then pass it to permanent_publish.
 */
void *permanent_allocate(struct permanent *table, size_t size);
void permanent_publish(struct permanent *table, void *handle, uint64_t id, void *value);

#endif
