/* The sections that time loading XML and images, and inlay diff. */
#include "commands.h"
#include "forest.h"
#include "loading.h"
#include "measure.h"
#include "report.h"
#include "scratch.h"
#include "yardstick.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LOADINGS = 4, MEMORY_ROUNDS = 3, MEMORY_ROUNDS_IF_SLOW = 1, SLOW_MILLISECONDS = 200 };

enum { LARGER_THAN_CACHE = 40 << 20 };

struct costs {
    struct contender time[MAX_LOADINGS], memory[MAX_LOADINGS];
};

static void measure_time(struct costs *costs, struct loading *loadings, size_t count, size_t rounds)
{
    for (size_t i = 0; i < count; i++)
        costs->time[i] =
            (struct contender){loadings[i].loader->name, loading_milliseconds, &loadings[i], {0}};
    measure_in_turn(costs->time, count, rounds);
}

/* This follows measure_time. The watcher cannot miss the peak of a slow load, so one sample of that is
 * enough. */
static void measure_memory(struct costs *costs, struct loading *loadings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        costs->memory[i] = (struct contender){loadings[i].loader->name, loading_mebibytes, &loadings[i], {0}};
    bool is_slow = series_median(costs->time[0].costs) >= SLOW_MILLISECONDS;
    measure_in_turn(costs->memory, count, is_slow ? MEMORY_ROUNDS_IF_SLOW : MEMORY_ROUNDS);
}

static double megabytes_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (double)status.st_size / 1e6 : 0;
}

/* This has rounds of its own, since those of the peers are too slow to take many. */
static void compare_with_counting(const struct subject *subject, const char *xml)
{
    struct yardstick yardstick = yardstick_open(xml);
    struct loading loadings[] = {{&loader_inlay, xml, subject->table},
                                 {&loader_one_thread, xml, subject->table}};
    struct contender contenders[] = {{"counting", yardstick_milliseconds, &yardstick, {0}},
                                     {"all threads", loading_milliseconds, &loadings[0], {0}},
                                     {"one thread", loading_milliseconds, &loadings[1], {0}}};
    measure_in_turn(contenders, COUNT_OF(contenders), subject->rounds);
    report_row(series_median(contenders[0].costs), "ms", NO_TARGET, "counting each '<' in memory");
    /* A smaller file may be counted without leaving the cache. */
    report_row(series_ratio(&contenders[1].costs, &contenders[0].costs), "x",
               yardstick.size >= LARGER_THAN_CACHE ? AT_MOST(5) : NO_TARGET, "time against counting");
    report_row(series_ratio(&contenders[2].costs, &contenders[0].costs), "x", NO_TARGET,
               "time on one thread against counting");
    yardstick_close(&yardstick);
}

void section_preparse(const struct subject *subject)
{
    const char *xml = xml_of(subject);
    const struct loader *const loaders[] = {&loader_inlay, &loader_one_thread, &loader_pugixml,
                                            &loader_expat};
    struct loading loadings[MAX_LOADINGS];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        if (loaders[i])
            loadings[count++] = (struct loading){loaders[i], xml, subject->table};

    struct costs costs;
    measure_time(&costs, loadings, count, subject->rounds);
    measure_memory(&costs, loadings, count);
    report_row(megabytes_of(xml), "MB", NO_TARGET, "XML");
    for (size_t i = 0; i < count; i++) {
        const char *name = loadings[i].loader->name;
        double milliseconds = series_median(costs.time[i].costs);
        report_row(milliseconds, "ms", NO_TARGET, "%s", name);
        report_row(1e3 * megabytes_of(xml) / milliseconds, "MB/s", NO_TARGET, "%s, rate", name);
        report_row(series_median(costs.memory[i].costs), "MiB", NO_TARGET, "%s, peak anonymous memory", name);
    }
    for (size_t i = 2; i < count; i++) {
        bool pugixml = loadings[i].loader == &loader_pugixml;
        report_row(series_ratio(&costs.time[i].costs, &costs.time[0].costs), "x",
                   pugixml ? AT_LEAST(subject->path ? 5 : 3) : NO_TARGET, "speed against %s",
                   loadings[i].loader->name);
        report_row(series_ratio(&costs.time[i].costs, &costs.time[1].costs), "x", NO_TARGET,
                   "speed on one thread against %s", loadings[i].loader->name);
        if (pugixml)
            report_row(series_ratio(&costs.memory[0].costs, &costs.memory[i].costs), "x", AT_MOST(0.2),
                       "memory against pugixml");
    }
    compare_with_counting(subject, xml);
}

void section_scaling(const struct subject *subject)
{
    if (subject->methods < 10) {
        report_skip("it", "it needs a generated forest of 10 methods or more");
        return;
    }
    inlay_table *tenth = forest_generate(subject->methods / 10, subject->seed);
    const char *large = xml_of(subject);
    char *small = scratch_save(tenth, INLAY_FORMAT_XML);
    /* More threads for the larger file would flatter it. */
    struct loading loadings[] = {{&loader_one_thread, large, subject->table},
                                 {&loader_one_thread, small, tenth}};
    struct costs costs;
    measure_time(&costs, loadings, COUNT_OF(loadings), subject->rounds);
    measure_memory(&costs, loadings, COUNT_OF(loadings));

    /* A few wide roots more or less move the size of a forest, so the ratios are scaled to exactly ten. */
    double growth = megabytes_of(large) / megabytes_of(small);
    report_row(series_median(costs.time[0].costs), "ms", NO_TARGET, "inlay on one thread");
    report_row(series_median(costs.time[1].costs), "ms", NO_TARGET, "the same for a tenth of the methods");
    report_row(growth, "x", NO_TARGET, "size of XML against a tenth of the methods");
    report_row(series_ratio(&costs.time[0].costs, &costs.time[1].costs) * 10 / growth, "x", AT_MOST(12),
               "time for ten times the XML");
    report_row(series_ratio(&costs.memory[0].costs, &costs.memory[1].costs) * 10 / growth, "x", AT_MOST(12),
               "memory for ten times the XML");
    scratch_delete(small);
    inlay_table_free(tenth);
}

void section_image(const struct subject *subject)
{
    const char *xml = xml_of(subject);
    char *image = scratch_save(subject->table, INLAY_FORMAT_IMAGE);
    struct loading loadings[] = {{&loader_inlay, image, subject->table},
                                 {&loader_pugixml, xml, subject->table}};
    size_t count = loadings[1].loader ? 2 : 1;
    struct costs costs;
    measure_time(&costs, loadings, count, subject->rounds);

    report_row(megabytes_of(image), "MB", NO_TARGET, "image");
    report_row(series_median(costs.time[0].costs), "ms", NO_TARGET, "inlay, validated open");
    if (count == 2) {
        report_row(series_median(costs.time[1].costs), "ms", NO_TARGET, "pugixml, loading the XML");
        report_row(series_ratio(&costs.time[1].costs, &costs.time[0].costs), "x", AT_LEAST(50),
                   "speed against pugixml");
    }
    scratch_delete(image);
}

static double sample_two_loads(void *loading)
{
    return loading_milliseconds(loading) + loading_milliseconds(loading);
}

void section_diff(const struct subject *subject)
{
    const char *xml = xml_of(subject);
    struct command_line line = {{subject->command, "diff", "--", xml, xml}, EXIT_YES};
    struct loading loading = {&loader_inlay, xml, subject->table};
    struct contender contenders[] = {{"inlay diff", command_milliseconds, &line, {0}},
                                     {"loading both", sample_two_loads, &loading, {0}}};
    measure_in_turn(contenders, COUNT_OF(contenders), subject->rounds);
    report_medians(contenders, COUNT_OF(contenders), "ms");
    report_row(series_ratio(&contenders[0].costs, &contenders[1].costs), "x", AT_MOST(3),
               "cost of diff against loading");
}
