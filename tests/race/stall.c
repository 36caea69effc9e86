/*
 * Stops a reader inside lock_enter while a writer reuses the generation that it chose. Each of the reader's
 * two checks has a case that fails without it. Threads take strict turns, so every run is the same.
 */
#define LOCK_STALL_POINTS /* as Makefile.inc does for lock.c */
#include "engine/lock.h"

#include <semaphore.h>
#include <stdlib.h>

enum { TABLE_COUNT = 4 };

static struct lock *lock;
static inlay_table tables[TABLE_COUNT];
static int times_freed[TABLE_COUNT];

static void require(bool condition, const char *fault)
{
    if (condition)
        return;
    fprintf(stderr, "stall: %s\n", fault);
    abort();
}

/* The program links the lock alone, so this stands in for the library's function. */
void inlay_table_free(inlay_table *table)
{
    times_freed[table - tables]++;
}

static pthread_t reader;
static sem_t readers_turn, writers_turn;
static struct hold *readers_hold;
static bool reader_stops, writer_yields;

static void *read_once(void *unused)
{
    readers_hold = lock_enter(lock);
    return unused;
}

/* Each of these lets the reader run, and returns when it has stopped or finished. */

static void run_reader_until_it_chose_a_generation(void)
{
    reader_stops = true;
    require(pthread_create(&reader, NULL, read_once, NULL) == 0, "cannot start a thread");
    sem_wait(&writers_turn);
}

static void run_reader_until_it_counted_in(void)
{
    sem_post(&readers_turn);
    sem_wait(&writers_turn);
}

static void run_reader_to_the_end(void)
{
    reader_stops = false;
    sem_post(&readers_turn);
    pthread_join(reader, NULL);
}

void stall_at(enum stall_point point)
{
    if (point == WRITER_OPENED_HOLDS) {
        if (writer_yields)
            run_reader_to_the_end();
        writer_yields = false;
    } else if (reader_stops) {
        sem_post(&writers_turn);
        sem_wait(&readers_turn);
    }
}

static struct generation *publish(int table)
{
    require(inl_lock_publish(lock, &tables[table]), "out of memory");
    return atomic_load(&lock->current);
}

/* Leaves the reader stalled on the generation of table 0, which table 1 has replaced. Returns that
 * generation. */
static struct generation *stall_reader_on_a_closed_generation(void)
{
    memset(times_freed, 0, sizeof times_freed);
    lock = inl_lock_new();
    require(lock, "out of memory");
    struct generation *chosen = publish(0);
    run_reader_until_it_chose_a_generation();
    publish(1);
    require(times_freed[0] == 1, "a table with no reader was not freed");
    return chosen;
}

static void replace_the_readers_table_and_finish(void)
{
    ptrdiff_t held = readers_hold->table - tables;
    publish(3);
    require(times_freed[held] == 0, "a table was freed under its reader");
    lock_leave(readers_hold);
    require(times_freed[held] == 1, "the last reader did not free its table");
    inl_lock_abandon(lock);
    for (int i = 0; i < TABLE_COUNT; i++)
        require(times_freed[i] == 1, "a table was not freed exactly once");
}

/* Reopening the hold erases the reader's count, and makes its generation the current one again. */
static void a_reader_retries_if_its_hold_was_closed(void)
{
    struct generation *chosen = stall_reader_on_a_closed_generation();
    run_reader_until_it_counted_in();
    require(publish(2) == chosen, "the generation was not reused");
    run_reader_to_the_end();
    require(readers_hold->table == &tables[2], "the reader did not get the current table");
    replace_the_readers_table_and_finish();
}

/* The hold is open again, but its table is not published yet, so a later reader would get an older one. */
static void a_reader_retries_if_its_generation_is_not_current(void)
{
    struct generation *chosen = stall_reader_on_a_closed_generation();
    writer_yields = true;
    require(publish(2) == chosen, "the generation was not reused");
    require(readers_hold->table == &tables[1], "the reader got a table before it was published");
    replace_the_readers_table_and_finish();
}

int main(void)
{
    require(sem_init(&readers_turn, 0, 0) == 0 && sem_init(&writers_turn, 0, 0) == 0,
            "cannot make a semaphore");
    a_reader_retries_if_its_hold_was_closed();
    a_reader_retries_if_its_generation_is_not_current();
    return EXIT_SUCCESS;
}
