#include "permanent.h"

#include <stdlib.h>

struct permanent_entry {
    void *handle, *value;
    const struct permanent_entry *next_by_handle, *next_by_id;
    uint64_t id;
};

static size_t bucket_of(uint64_t key)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    return key * golden_ratio >> (64 - PERMANENT_BUCKET_BITS);
}

void *permanent_value(const struct permanent *table, const void *handle)
{
    const struct permanent_entry *entry = table->by_handle[bucket_of((uintptr_t)handle)];
    while (entry && entry->handle != handle)
        entry = entry->next_by_handle;
    return entry ? entry->value : NULL;
}

void *permanent_handle(const struct permanent *table, uint64_t id)
{
    const struct permanent_entry *entry = table->by_id[bucket_of(id)];
    while (entry && entry->id != id)
        entry = entry->next_by_id;
    return entry ? entry->handle : NULL;
}

/* The exchange publishes the entry, and all that its value points to. */
static void push(_Atomic(const struct permanent_entry *) *bucket, const struct permanent_entry *entry,
                 const struct permanent_entry **next)
{
    *next = *bucket;
    while (!atomic_compare_exchange_weak(bucket, next, entry))
        ;
}

bool permanent_add(struct permanent *table, void *handle, uint64_t id, void *value)
{
    struct permanent_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return false;
    *entry = (struct permanent_entry){.handle = handle, .value = value, .id = id};
    push(&table->by_id[bucket_of(id)], entry, &entry->next_by_id);
    push(&table->by_handle[bucket_of((uintptr_t)handle)], entry, &entry->next_by_handle);
    return true; /* NOLINT(clang-analyzer-unix.Malloc): it does not see the exchange keep the entry */
}
