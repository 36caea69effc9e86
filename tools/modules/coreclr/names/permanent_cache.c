#include "permanent_cache.h"

#include <stdlib.h>

struct permanent_entry {
    uint64_t id;
    const struct permanent_entry *next_by_id, *next_by_handle;
    void *handle, *value; /* last, to be near a value that follows the entry */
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

void permanent_prefetch_bucket(const struct permanent *table, const void *handle)
{
    __builtin_prefetch((const void *)&table->by_handle[bucket_of((uintptr_t)handle)]);
}

void permanent_prefetch_entry(const struct permanent *table, const void *handle)
{
    const struct permanent_entry *entry = table->by_handle[bucket_of((uintptr_t)handle)];
    if (entry) {
        __builtin_prefetch(&entry->next_by_handle);
        __builtin_prefetch((const char *)(entry + 1) + sizeof *entry);
    }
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

static void link_entry(struct permanent *table, struct permanent_entry *entry)
{
    push(&table->by_id[bucket_of(entry->id)], entry, &entry->next_by_id);
    push(&table->by_handle[bucket_of((uintptr_t)entry->handle)], entry, &entry->next_by_handle);
}

bool permanent_add(struct permanent *table, void *handle, uint64_t id, void *value)
{
    struct permanent_entry *entry = malloc(sizeof *entry);
    if (!entry)
        return false;
    *entry = (struct permanent_entry){.handle = handle, .value = value, .id = id};
    link_entry(table, entry);
    return true; /* NOLINT(clang-analyzer-unix.Malloc): it does not see the exchange keep the entry */
}

void *permanent_allocate(size_t size)
{
    struct permanent_entry *entry = malloc(sizeof *entry + size);
    return entry ? entry + 1 : NULL;
}

void permanent_publish(struct permanent *table, void *handle, uint64_t id, void *value)
{
    struct permanent_entry *entry = (struct permanent_entry *)value - 1;
    *entry = (struct permanent_entry){.handle = handle, .value = value, .id = id};
    link_entry(table, entry);
}
