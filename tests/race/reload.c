/*
 * Eight threads compile while the script is rewritten in place and reloaded 1,000 times. Every compilation
 * must see one whole table, no thread may go back to an older one, and every table must be freed.
 */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "inlay.h"

enum { THREADS = 8, RELOADS = 1000, CALLS = 20 };

static inlay_engine *engine;
static char path[] = "/tmp/inlay-race-XXXXXX";
static atomic_bool stopping;
static atomic_ulong compilations;

/* A compilation that one thread began and another will end. */
static _Atomic(inlay_context *) handed_over;

/* The program is linked with --wrap, so the engine's frees pass through here. */
static atomic_ulong tables_freed;
void real_table_free(inlay_table *table) __asm__("__real_inlay_table_free");
void counting_table_free(inlay_table *table) __asm__("__wrap_inlay_table_free");
void counting_table_free(inlay_table *table)
{
    atomic_fetch_add_explicit(&tables_freed, table != NULL, memory_order_relaxed);
    real_table_free(table);
}

static void require(bool condition, const char *fault)
{
    if (condition)
        return;
    fprintf(stderr, "reload: %s\n", fault);
    abort();
}

/* Every call's hash is the edition. The file is empty, then cut off, then whole. */
static void write_edition(uint32_t edition)
{
    FILE *file = fopen(path, "w");
    require(file, "cannot write the script");
    fputs("<Method token='0x1'>", file);
    fflush(file);
    for (int call = 1; call <= CALLS; call++)
        fprintf(file, "<Inline method='0x2' hash='0x%x' offset='%d'/>", edition, call);
    fputs("</Method>", file);
    require(fclose(file) == 0, "cannot write the script");
}

static uint32_t edition_of(inlay_context root)
{
    inlay_context first = inlay_find(root, (inlay_method){.token = 2}, 1);
    uint32_t edition = inlay_node_entry(inlay_context_table(first), inlay_context_node(first)).method.hash;
    for (uint32_t call = 1; call <= CALLS; call++)
        require(inlay_find(root, (inlay_method){2, edition, 0}, call).verdict == INLAY_INLINE,
                "a compilation saw two tables, or part of one");
    return edition;
}

static void hand_over(inlay_context *root)
{
    inlay_context *taken = atomic_exchange(&handed_over, root);
    if (taken) {
        edition_of(*taken);
        inlay_end(*taken);
        free(taken);
    }
}

static atomic_ulong reloads;

static bool try_reload(void)
{
    inlay_status status = inlay_reload(engine, NULL);
    require(status == INLAY_OK || status == INLAY_ERROR_FORMAT, "a reload failed oddly");
    atomic_fetch_add_explicit(&reloads, status == INLAY_OK, memory_order_relaxed);
    return status == INLAY_OK;
}

static void *compile(void *unused)
{
    uint32_t latest = 0;
    for (unsigned round = 1; !atomic_load_explicit(&stopping, memory_order_relaxed); round++) {
        inlay_context outer = inlay_begin(engine, (inlay_method){.token = 1}, 0);
        uint32_t edition = edition_of(outer);
        require(edition >= latest, "a thread went back to an older table");
        if (round % 64 == 0)
            try_reload();
        sched_yield();

        inlay_context *inner = malloc(sizeof *inner);
        require(inner, "out of memory");
        *inner = inlay_begin(engine, (inlay_method){.token = 1}, 0);
        latest = edition_of(*inner);
        require(latest >= edition && edition_of(outer) == edition, "a compilation changed tables");
        inlay_end(outer);
        hand_over(inner);
        atomic_fetch_add_explicit(&compilations, 1, memory_order_relaxed);
    }
    return unused;
}

int main(void)
{
    int file = mkstemp(path);
    require(file >= 0 && close(file) == 0, "cannot make the script");
    write_edition(1);
    require(inlay_open(&engine, path, NULL, NULL) == INLAY_OK, "cannot open the script");

    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        require(pthread_create(&threads[i], NULL, compile, NULL) == 0, "cannot start a thread");
    for (uint32_t edition = 2; edition < 2 + RELOADS; edition++) {
        write_edition(edition);
        require(try_reload(), "a whole script was refused");
        while (atomic_load_explicit(&compilations, memory_order_relaxed) < edition * THREADS)
            sched_yield();
    }
    atomic_store(&stopping, true);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);

    inlay_close(engine);
    hand_over(NULL);
    unlink(path);
    require(tables_freed == reloads + 1, "a table leaked");
    printf("%lu compilations through %lu reloads\n", (unsigned long)compilations, (unsigned long)reloads);
    return 0;
}
