/*
 * The reader lock. It keeps one table alive for each compilation, and lets a writer swap tables without
 * waiting.
 *
 * Each published table has a *generation*, which has a reader counter, called a *hold*, for each core. A
 * reader counts itself into its core's hold in the current generation. Later it counts itself out of that
 * same hold, from any thread. A writer publishes a new generation and closes the holds of the old one. A
 * closed hold is *drained* once all its readers have left, and the thread that drains the last hold frees the
 * table.
 *
 * A reader can stall between reading the current generation and counting itself in. For that reason a
 * generation is reused but never freed while the lock exists, and the reader checks afterwards that the hold
 * was open and that the generation is still current.
 */
#ifndef INLAY_ENGINE_LOCK_H
#define INLAY_ENGINE_LOCK_H

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/map.h"
#include "table/index_layout.h"

/* Processors fetch cache lines in pairs. */
enum { HOLD_COUNT = 64, LINE_PAIR = 128 };

/* `entered` goes up in steps of HOLD_STEP, which leaves its lowest bit to say that the hold is closed. */
enum { HOLD_CLOSED = 1, HOLD_STEP = 2 };

struct hold {
    _Alignas(LINE_PAIR) _Atomic uint64_t entered;
    /*
     * This starts at 1, and each reader that leaves subtracts HOLD_STEP, so it is odd while the hold is open.
     * Closing the hold adds `entered` and subtracts the 1. From then on, 0 means that every reader has left.
     */
    _Atomic uint64_t balance;
    struct generation *generation;
    const inlay_table *table;
    struct index index; /* a copy, which saves each lookup a dependent load */
};

struct generation {
    struct hold holds[HOLD_COUNT];
    struct lock *lock;
    struct generation *next;      /* every generation of the lock, for reuse */
    _Atomic unsigned undrained;   /* how many holds are not yet drained */
    _Atomic(inlay_table *) table; /* NULL once the generation is free for reuse */
};

struct lock {
    _Alignas(LINE_PAIR) _Atomic(struct generation *) current;
    _Alignas(LINE_PAIR) struct generation *generations;
    _Atomic size_t references; /* one for the owner, and one for each generation that has a table */
};

/* The points at which the lock must cope with a thread that stalls. */
enum stall_point { READER_CHOSE_GENERATION, READER_COUNTED_IN, WRITER_OPENED_HOLDS };

/* tests/race/stall.c stops threads at those points. In the library they compile to nothing. */
#ifdef LOCK_STALL_POINTS
void stall_at(enum stall_point point);
#else
#define stall_at(point) ((void)0)
#endif

/* Returns NULL if memory runs out. No reader may enter before the first table is published. */
struct lock *inl_lock_new(void);

/*
 * Makes the table current and takes ownership of it. If memory runs out, it returns false and the caller
 * keeps the table. The caller must ensure that only one writer runs at a time.
 */
bool inl_lock_publish(struct lock *lock, inlay_table *table);

/* Drops the owner's reference. The lock and its tables are freed when the last reader has left. */
void inl_lock_abandon(struct lock *lock);

void inl_hold_drained(struct hold *hold);

static inline void lock_leave(struct hold *hold)
{
    /* Release orders this reader's reads before the free. Acquire is needed if this reader does the free. */
    if (atomic_fetch_sub_explicit(&hold->balance, HOLD_STEP, memory_order_acq_rel) == HOLD_STEP)
        inl_hold_drained(hold);
}

/* Any hold would be correct. Using this core's avoids sharing a cache line with other cores. */
static inline size_t own_hold(void)
{
#ifdef HAVE_SCHED_GETCPU
    return (size_t)sched_getcpu() % HOLD_COUNT;
#else
    return (size_t)(inl_mix((uintptr_t)pthread_self()) >> 32) % HOLD_COUNT;
#endif
}

/* Takes the lock. It retries only if a writer has published a table in the meantime. */
static inline struct hold *lock_enter(struct lock *lock)
{
    size_t own = own_hold();
    for (;;) {
        struct generation *generation = atomic_load_explicit(&lock->current, memory_order_acquire);
        struct hold *hold = &generation->holds[own];
        stall_at(READER_CHOSE_GENERATION);
        /* Acquire pairs with the store that opened the hold, after its table was set. */
        uint64_t entered = atomic_fetch_add_explicit(&hold->entered, HOLD_STEP, memory_order_acquire);
        stall_at(READER_COUNTED_IN);
        /* A closed hold does not count this reader, even if the generation is current again by now. */
        if (entered & HOLD_CLOSED)
            continue;
        /* A reused generation opens just before it is published; no reader may see its table early. */
        if (atomic_load_explicit(&lock->current, memory_order_relaxed) == generation)
            return hold;
        lock_leave(hold);
    }
}

#endif
