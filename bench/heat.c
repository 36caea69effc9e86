#include "heat.h"

#include "report.h"

#include <stdatomic.h>
#include <stdlib.h>

struct reader {
    const struct entrant *entrant;
    struct queries queries;
    uint64_t digest;
    pthread_t thread;
};

struct writer {
    struct entrant *entrant;
    atomic_bool stop;
};

static void *read_part(void *state)
{
    struct reader *reader = state;
    reader->digest = reader->entrant->lookup->ask(reader->entrant->engine, reader->queries);
    return NULL;
}

static void *keep_reloading(void *state)
{
    struct writer *writer = state;
    struct entrant *entrant = writer->entrant;
    double start = seconds_now();
    do {
        entrant->lookup->reload(entrant->engine);
        entrant->reloads++;
    } while (!writer->stop);
    entrant->reload_seconds += seconds_now() - start;
    return NULL;
}

static double time_readers(struct reader *readers, size_t count)
{
    double start = seconds_now();
    for (size_t i = 1; i < count; i++)
        readers[i].thread = thread_start(read_part, &readers[i]);
    read_part(&readers[0]);
    for (size_t i = 1; i < count; i++)
        pthread_join(readers[i].thread, NULL);
    return seconds_now() - start;
}

static double time_readers_beside_writer(struct reader *readers, struct entrant *entrant)
{
    struct writer writer = {.entrant = entrant};
    pthread_t thread = thread_start(keep_reloading, &writer);
    double seconds = time_readers(readers, entrant->threads);
    writer.stop = true;
    pthread_join(thread, NULL);
    return seconds;
}

static double sample_entrant(void *state)
{
    struct entrant *entrant = state;
    size_t threads = entrant->threads;
    struct reader *readers = memory_zeroed(threads, sizeof *readers);
    for (size_t i = 0; i < threads; i++)
        readers[i] =
            (struct reader){.entrant = entrant, .queries = queries_part(entrant->queries, i, threads)};

    double seconds =
        entrant->reloading ? time_readers_beside_writer(readers, entrant) : time_readers(readers, threads);

    for (size_t i = 0; i < threads; i++)
        if (readers[i].digest != queries_digest(readers[i].queries))
            cli_die("%s gave a wrong answer", entrant->lookup->name);
    free(readers);
    return 1e9 * seconds / (double)(entrant->queries.end - entrant->queries.begin);
}

struct heat *heat_new(const struct subject *subject, inlay_engine *engine, bool by_id)
{
    struct heat *heat = memory_zeroed(1, sizeof *heat);
    heat->workload = workload_make(engine, by_id, subject->queries, subject->seed);
    heat->rounds = subject->rounds;
    return heat;
}

void heat_free(struct heat *heat)
{
    for (size_t i = 0; i < heat->count; i++)
        if (!heat->entrants[i].shares_engine)
            heat->entrants[i].lookup->close(heat->entrants[i].engine);
    workload_free(&heat->workload);
    free(heat);
}

const struct series *heat_add(struct heat *heat, struct entrant entrant)
{
    for (size_t i = 0; i < heat->count; i++)
        if (heat->entrants[i].lookup == entrant.lookup)
            entrant.engine = heat->entrants[i].engine;
    entrant.shares_engine = entrant.engine != NULL;
    if (!entrant.shares_engine)
        entrant.engine = entrant.lookup->open(&heat->workload);
    entrant.threads = entrant.threads ? entrant.threads : 1;
    entrant.queries = queries_part(heat->workload.queries, 0, entrant.one_in ? entrant.one_in : 1);

    size_t index = heat->count++;
    heat->entrants[index] = entrant;
    heat->contenders[index] =
        (struct contender){entrant.lookup->name, sample_entrant, &heat->entrants[index], {0}};
    return &heat->contenders[index].costs;
}

void heat_run(struct heat *heat)
{
    measure_in_turn(heat->contenders, heat->count, heat->rounds);
    for (size_t i = 0; i < heat->count; i++) {
        const struct entrant *entrant = &heat->entrants[i];
        const char *name = entrant->lookup->name;
        double cost = series_median(heat->contenders[i].costs);
        if (entrant->threads > 1)
            report_row(cost, "ns", NO_TARGET, "%s, %zu threads", name, entrant->threads);
        else
            report_row(cost, "ns", NO_TARGET, "%s%s", name, entrant->reloading ? ", during reloads" : "");
        if (entrant->reloading)
            report_row(1e3 * entrant->reload_seconds / (double)entrant->reloads, "ms", NO_TARGET,
                       "%s, one reload", name);
    }
}
