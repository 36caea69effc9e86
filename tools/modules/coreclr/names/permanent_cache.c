#include "permanent_cache.h"

#include <pthread.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, CACHE_LINE = 64, SMALL_BUCKET_BITS = 12, BUCKET_BITS = 16 };

struct permanent_entry {
    uint64_t id;
    const struct permanent_entry *next_by_id, *next_by_handle;
    void *handle, *value; /* last, to be near a value that follows the entry */
};

/* A table has one array of these for the handles, and then one for the ids. */
struct permanent_bucket {
    _Atomic(const struct permanent_entry *) first;
};

/* ---- Memory ---- */

static struct {
    pthread_mutex_t mutex; /* also guards the making of buckets */
    char *next;
    size_t room;
} memory = {.mutex = PTHREAD_MUTEX_INITIALIZER};

/* In small pages, nearly every lookup would miss in the TLB, and so would its prefetch. */
static bool add_huge_page(size_t least_size)
{
    size_t size = (least_size / HUGE_PAGE + 1) * HUGE_PAGE;
    char *pages = mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return false;
    size_t unaligned = -(uintptr_t)pages % HUGE_PAGE;
    memory.next = pages + unaligned;
    memory.room = size;
    munmap(memory.next + size, HUGE_PAGE - unaligned);
    madvise(memory.next, size, MADV_HUGEPAGE);
    return true;
}

/* The memory is zero. The caller holds the mutex. */
static void *allocate(size_t size)
{
    size = (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
    if (size > memory.room && !add_huge_page(size))
        return NULL;
    memory.next += size;
    memory.room -= size;
    return memory.next - size;
}

/* ---- Tables ---- */

enum key_kind { BY_HANDLE, BY_ID, KEY_KINDS };

static unsigned bucket_bits(const struct permanent *table)
{
    return table->is_small ? SMALL_BUCKET_BITS : BUCKET_BITS;
}

/* NULL if the table is empty. */
static struct permanent_bucket *bucket_of(const struct permanent *table, enum key_kind kind, uint64_t key)
{
    const uint64_t golden_ratio = UINT64_C(0x9e3779b97f4a7c15);
    struct permanent_bucket *buckets = table->buckets;
    unsigned bits = bucket_bits(table);
    return buckets ? buckets + ((size_t)kind << bits) + (key * golden_ratio >> (64 - bits)) : NULL;
}

static const struct permanent_entry *first_entry(const struct permanent *table, enum key_kind kind,
                                                 uint64_t key)
{
    const struct permanent_bucket *bucket = bucket_of(table, kind, key);
    return bucket ? bucket->first : NULL;
}

void *permanent_value(const struct permanent *table, const void *handle)
{
    const struct permanent_entry *entry = first_entry(table, BY_HANDLE, (uintptr_t)handle);
    while (entry && entry->handle != handle)
        entry = entry->next_by_handle;
    return entry ? entry->value : NULL;
}

void permanent_prefetch_bucket(const struct permanent *table, const void *handle)
{
    __builtin_prefetch(bucket_of(table, BY_HANDLE, (uintptr_t)handle));
}

void permanent_prefetch_entry(const struct permanent *table, const void *handle)
{
    const struct permanent_entry *entry = first_entry(table, BY_HANDLE, (uintptr_t)handle);
    if (entry) {
        __builtin_prefetch(&entry->next_by_handle);
        __builtin_prefetch((const char *)&entry->next_by_handle + CACHE_LINE);
    }
}

void *permanent_handle(const struct permanent *table, uint64_t id)
{
    const struct permanent_entry *entry = first_entry(table, BY_ID, id);
    while (entry && entry->id != id)
        entry = entry->next_by_id;
    return entry ? entry->handle : NULL;
}

void *permanent_allocate(struct permanent *table, size_t size)
{
    pthread_mutex_lock(&memory.mutex);
    if (!table->buckets)
        table->buckets = allocate(KEY_KINDS * sizeof(struct permanent_bucket) << bucket_bits(table));
    struct permanent_entry *entry = table->buckets ? allocate(sizeof *entry + size) : NULL;
    pthread_mutex_unlock(&memory.mutex);
    return entry ? entry + 1 : NULL;
}

/* The exchange publishes the entry, and all that its value points to. */
static void push(struct permanent_bucket *bucket, const struct permanent_entry *entry,
                 const struct permanent_entry **next)
{
    *next = bucket->first;
    while (!atomic_compare_exchange_weak(&bucket->first, next, entry))
        ;
}

static void link_entry(struct permanent *table, void *room, struct permanent_entry content)
{
    struct permanent_entry *entry = (struct permanent_entry *)room - 1;
    *entry = content;
    push(bucket_of(table, BY_ID, entry->id), entry, &entry->next_by_id);
    push(bucket_of(table, BY_HANDLE, (uintptr_t)entry->handle), entry, &entry->next_by_handle);
}

void permanent_publish(struct permanent *table, void *handle, uint64_t id, void *value)
{
    link_entry(table, value, (struct permanent_entry){.handle = handle, .value = value, .id = id});
}

bool permanent_add(struct permanent *table, void *handle, uint64_t id, void *value)
{
    void *room = permanent_allocate(table, 0);
    if (room)
        link_entry(table, room, (struct permanent_entry){.handle = handle, .value = value, .id = id});
    return room != NULL;
}
