#include "engine/lock.h"

#include <stdlib.h>

static void *allocate_zeroed(size_t size)
{
    void *memory = aligned_alloc(LINE_PAIR, size);
    return memory ? memset(memory, 0, size) : NULL;
}

struct lock *inl_lock_new(void)
{
    struct lock *lock = allocate_zeroed(sizeof *lock);
    if (lock)
        atomic_init(&lock->references, 1);
    return lock;
}

static void drop_reference(struct lock *lock)
{
    /* As with any reference count, this ordering puts every earlier use before the free. */
    if (atomic_fetch_sub_explicit(&lock->references, 1, memory_order_acq_rel) != 1)
        return;
    while (lock->generations) {
        struct generation *freed = lock->generations;
        lock->generations = freed->next;
        free(freed);
    }
    free(lock);
}

void inl_hold_drained(struct hold *hold)
{
    struct generation *generation = hold->generation;
    if (atomic_fetch_sub_explicit(&generation->undrained, 1, memory_order_acq_rel) != 1)
        return;
    struct lock *lock = generation->lock;
    /* Release hands the generation to a writer, so this thread must not touch it again. */
    inlay_table_free(atomic_exchange_explicit(&generation->table, NULL, memory_order_release));
    drop_reference(lock);
}

static void close_holds(struct generation *generation)
{
    for (size_t i = 0; generation && i < HOLD_COUNT; i++) {
        struct hold *hold = &generation->holds[i];
        /* Release lets a reader that finds the hold closed see the generation that replaced it. */
        uint64_t owed = atomic_exchange_explicit(&hold->entered, HOLD_CLOSED, memory_order_release) - 1;
        if (atomic_fetch_add_explicit(&hold->balance, owed, memory_order_acq_rel) + owed == 0)
            inl_hold_drained(hold);
    }
}

static void open_holds(struct generation *generation, inlay_table *table)
{
    atomic_store_explicit(&generation->table, table, memory_order_relaxed);
    atomic_store_explicit(&generation->undrained, HOLD_COUNT, memory_order_relaxed);
    for (size_t i = 0; i < HOLD_COUNT; i++) {
        struct hold *hold = &generation->holds[i];
        hold->generation = generation;
        hold->table = table;
        hold->index = table_index(table);
        atomic_store_explicit(&hold->balance, 1, memory_order_relaxed);
        /* This also erases the counts of readers that found the hold closed. */
        atomic_store_explicit(&hold->entered, 0, memory_order_release);
    }
}

static struct generation *free_generation(struct lock *lock)
{
    for (struct generation *old = lock->generations; old; old = old->next)
        if (!atomic_load_explicit(&old->table, memory_order_acquire))
            return old;
    struct generation *added = allocate_zeroed(sizeof *added);
    if (added) {
        added->lock = lock;
        added->next = lock->generations;
        lock->generations = added;
    }
    return added;
}

bool inl_lock_publish(struct lock *lock, inlay_table *table)
{
    struct generation *generation = free_generation(lock);
    if (!generation)
        return false;
    atomic_fetch_add_explicit(&lock->references, 1, memory_order_relaxed);
    open_holds(generation, table);
    stall_at(WRITER_OPENED_HOLDS);
    close_holds(atomic_exchange_explicit(&lock->current, generation, memory_order_release));
    return true;
}

void inl_lock_abandon(struct lock *lock)
{
    close_holds(atomic_load_explicit(&lock->current, memory_order_relaxed));
    drop_reference(lock);
}
