/*
 * The library's own lock under the model checker: a writer publishes three tables, so that it reuses a
 * generation, and closes the engine while the readers still hold theirs. Usage: lock_scenario READERS CORES
 * BOUND
 */
#include <stdlib.h>

#include "weak_memory.h"

#define aligned_alloc model_allocate
#define free model_free
#define LOCK_STALL_POINTS
#include "engine/lock.c" /* NOLINT(bugprone-suspicious-include) */

enum { TABLE_COUNT = 3, ENTRIES = 2 };

static struct lock *lock;
static unsigned reader_count, core_count, attempts[MODEL_THREADS];

int sched_getcpu(void)
{
    return model_thread() % (int)core_count;
}

void stall_at(enum stall_point point)
{
    if (point == READER_CHOSE_GENERATION)
        model_require(++attempts[model_thread()] <= ENTRIES + TABLE_COUNT - 1,
                      "a reader retries without a new table");
}

void inlay_table_free(inlay_table *table)
{
    model_free(table);
}

/* Any member would do to tell the tables apart. */
static void publish(uint64_t number)
{
    inlay_table *table = model_allocate(_Alignof(inlay_table), sizeof *table);
    table->id_bytes = number;
    inl_lock_publish(lock, table);
}

static void read_twice(void)
{
    attempts[model_thread()] = 0;
    struct hold *hold = lock_enter(lock);
    uint64_t first = hold->table->id_bytes;
    lock_leave(hold);

    hold = lock_enter(lock);
    model_signal();
    model_require(hold->table->id_bytes >= first, "a reader goes back to an older table");
    lock_leave(hold);
}

static void write_and_close(void)
{
    lock = inl_lock_new();
    publish(1);
    for (unsigned i = 0; i < reader_count; i++)
        model_spawn(read_twice);
    model_await_signals(0); /* any thread may go first */
    for (uint64_t number = 2; number <= TABLE_COUNT; number++)
        publish(number);
    model_await_signals(reader_count);
    inl_lock_abandon(lock);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    reader_count = (unsigned)strtoul(argv[1], NULL, 10);
    core_count = (unsigned)strtoul(argv[2], NULL, 10);
    printf("%lu runs\n", model_explore(write_and_close, (unsigned)strtoul(argv[3], NULL, 10)));
    return 0;
}
