/* The sections that time lookups. A ratio is the other's time over inlay's, unless it says "cost". */
#include "forest.h"
#include "heat.h"
#include "model/tree.h"
#include "report.h"
#include "scratch.h"

#include <sched.h>

enum { LMDB_ONE_IN = 4, FILE_SCAN_ONE_IN = 10000, MAX_THREADS = 64 };

static struct target lookup_target(const struct subject *subject)
{
    enum { NODES_THAT_STAY_IN_CACHE = 50000 };
    return AT_LEAST(inlay_table_sizes(subject->table).nodes < NODES_THAT_STAY_IN_CACHE ? 1.1 : 2);
}

/* CoreCLR's reader compares token, hash and offset exactly, and knows nothing else. */
static bool suits_file_scan(const inlay_table *table)
{
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, NULL));) {
        inlay_entry entry = inlay_node_entry(table, node);
        bool exact = entry.method.token && entry.method.hash && !entry.method.id && !entry.variant;
        if (!(entry.flags & INLAY_UNIDENTIFIED) && (!exact || (entry.flags & INLAY_ANY_OFFSET)))
            return false;
    }
    return true;
}

static const struct series *add_peer(struct heat *heat, const struct lookup *peer, size_t one_in)
{
    return peer ? heat_add(heat, (struct entrant){.lookup = peer, .one_in = one_in}) : NULL;
}

static const struct series *add_file_scan(struct heat *heat, const struct subject *subject)
{
    if (subject->methods > MAX_METHODS_IN_FILE)
        report_skip(lookup_file_scan.name, "the file would be too large");
    else if (!suits_file_scan(subject->table))
        report_skip(lookup_file_scan.name, "the script has more than tokens, hashes and offsets, or less");
    else
        return add_peer(heat, &lookup_file_scan, FILE_SCAN_ONE_IN);
    return NULL;
}

static void compare_with_peers(const struct subject *subject, inlay_engine *engine, bool by_id)
{
    struct heat *heat = heat_new(subject, engine, by_id);
    const struct series *inlay = heat_add(heat, (struct entrant){.lookup = &lookup_inlay});
    const struct series *batched = heat_add(heat, (struct entrant){.lookup = &lookup_batched});
    const struct series *one = add_peer(heat, &lookup_boost_one, 1);
    const struct series *each = add_peer(heat, &lookup_boost_each, 1);
    const struct series *lmdb = add_peer(heat, &lookup_lmdb, LMDB_ONE_IN);
    const struct series *scan = by_id ? NULL : add_file_scan(heat, subject);
    heat_run(heat);

    if (one && each) {
        const struct series *boost = series_median(*one) < series_median(*each) ? one : each;
        report_row(series_ratio(boost, inlay), "x", lookup_target(subject), "speed against the faster boost");
        report_row(series_ratio(boost, batched), "x", subject->methods == 1000000 ? AT_LEAST(3) : NO_TARGET,
                   "batched speed against the faster boost");
    }
    if (lmdb)
        report_row(series_ratio(lmdb, inlay), "x", NO_TARGET, "speed against LMDB");
    if (scan)
        report_row(series_ratio(scan, inlay), "x", NO_TARGET, "speed against the file scan");
    heat_free(heat);
}

void section_lookup(const struct subject *subject)
{
    compare_with_peers(subject, subject->engine, false);
    inlay_sizes sizes = inlay_table_sizes(subject->table);
    report_row((double)sizes.key_bytes / sizes.nodes, "bytes", AT_MOST(22), "keys for each node, ids aside");
    report_row((double)sizes.table_bytes / sizes.nodes, "bytes", NO_TARGET, "whole table for each node");
}

void section_ids(const struct subject *subject)
{
    inlay_table *table = forest_with_ids(subject->table);
    inlay_sizes sizes = inlay_table_sizes(table);
    inlay_engine *engine = NULL;
    inlay_error error;
    cli_must(inlay_open_table(&engine, table, NULL, &error), &error);
    compare_with_peers(subject, engine, true);
    report_row((double)sizes.id_bytes / sizes.nodes, "bytes", NO_TARGET, "ids for each node");
    inlay_close(engine);
}

/* The time of another way to ask inlay, over that of the plain way. */
static double cost_of(const struct subject *subject, const struct lookup *other)
{
    struct heat *heat = heat_new(subject, subject->engine, false);
    const struct series *plain = heat_add(heat, (struct entrant){.lookup = &lookup_inlay});
    const struct series *costs = heat_add(heat, (struct entrant){.lookup = other});
    heat_run(heat);
    double ratio = series_ratio(costs, plain);
    heat_free(heat);
    return ratio;
}

void section_contexts(const struct subject *subject)
{
    report_row(cost_of(subject, &lookup_uncached), "x", NO_TARGET, "speed of cached against uncached");
}

void section_attempt(const struct subject *subject)
{
    if (inlay_table_sizes(subject->table).rules)
        report_skip("it", "the script has rules, which need names");
    else
        report_row(cost_of(subject, &lookup_attempt), "x", AT_MOST(1.7),
                   "cost of an attempt against inlay_find");
}

/* Doubles the threads up to the number of processors that we may use, and at least once. */
static size_t thread_steps(void)
{
    cpu_set_t allowed;
    int processors = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : MAX_THREADS;
    size_t steps = 2;
    while (1 << steps <= processors && 1 << steps <= MAX_THREADS)
        steps++;
    return steps;
}

/* The engines that can be reloaded under their readers. The list ends in NULL. */
static const struct lookup *const locking[] = {&lookup_inlay, &lookup_boost_rwlock, NULL};

void section_threads(const struct subject *subject)
{
    struct heat *heat = heat_new(subject, subject->engine, false);
    size_t steps = thread_steps();
    for (size_t i = 0; locking[i]; i++)
        for (size_t step = 0; step < steps; step++)
            heat_add(heat, (struct entrant){.lookup = locking[i], .threads = (size_t)1 << step});
    heat_run(heat);

    for (size_t i = 0; locking[i]; i++) {
        const struct contender *one = &heat->contenders[i * steps];
        for (size_t step = 1; step < steps; step++)
            report_row(series_ratio(&one->costs, &one[step].costs), "x",
                       locking[i] == &lookup_inlay && step == 1 ? AT_LEAST(1.8) : NO_TARGET,
                       "%s, speed of %d threads against 1", one->name, 1 << step);
    }
    heat_free(heat);
}

/* It reloads an image, since that makes the most swaps in a second. */
void section_reloads(const struct subject *subject)
{
    char *path = scratch_save(subject->table, INLAY_FORMAT_IMAGE);
    inlay_engine *engine = NULL;
    inlay_error error;
    cli_must(inlay_open(&engine, path, NULL, &error), &error);

    struct heat *heat = heat_new(subject, engine, false);
    for (size_t i = 0; locking[i]; i++) {
        heat_add(heat, (struct entrant){.lookup = locking[i]});
        heat_add(heat, (struct entrant){.lookup = locking[i], .reloading = true});
    }
    heat_run(heat);
    for (const struct contender *calm = heat->contenders; calm < heat->contenders + heat->count; calm += 2)
        report_row(series_ratio(&calm[1].costs, &calm->costs), "x", NO_TARGET, "%s, cost during reloads",
                   calm->name);

    heat_free(heat);
    inlay_close(engine);
    scratch_delete(path);
}
