/* The sections that time loading XML and images, and inlay diff. */
#include "commands.h"
#include "forest.h"
#include "loading.h"
#include "measure.h"
#include "report.h"
#include "scratch.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LOADINGS = 4, MEMORY_ROUNDS = 3 };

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

static void measure_memory(struct costs *costs, struct loading *loadings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        costs->memory[i] = (struct contender){loadings[i].loader->name, loading_mebibytes, &loadings[i], {0}};
    measure_in_turn(costs->memory, count, MEMORY_ROUNDS);
}

static double megabytes_of(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (double)status.st_size / 1e6 : 0;
}

void section_preparse(const struct subject *subject)
{
    struct xml xml = xml_of(subject);
    const struct loader *const loaders[] = {&loader_inlay, &loader_one_thread, &loader_pugixml,
                                            &loader_expat};
    struct loading loadings[MAX_LOADINGS];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(loaders); i++)
        if (loaders[i])
            loadings[count++] = (struct loading){loaders[i], xml.path, subject->table};

    struct costs costs;
    measure_time(&costs, loadings, count, subject->rounds);
    measure_memory(&costs, loadings, count);
    report_row(megabytes_of(xml.path), "MB", NO_TARGET, "XML");
    for (size_t i = 0; i < count; i++) {
        const char *name = loadings[i].loader->name;
        double milliseconds = series_median(costs.time[i].costs);
        report_row(milliseconds, "ms", NO_TARGET, "%s", name);
        report_row(1e3 * megabytes_of(xml.path) / milliseconds, "MB/s", NO_TARGET, "%s, rate", name);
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
    scratch_delete(xml.scratch);
}

void section_scaling(const struct subject *subject)
{
    if (subject->methods < 10) {
        report_skip("it", "it needs a generated forest of 10 methods or more");
        return;
    }
    inlay_table *tenth = forest_generate(subject->methods / 10, subject->seed);
    char *large = scratch_save(subject->table, INLAY_FORMAT_XML),
         *small = scratch_save(tenth, INLAY_FORMAT_XML);
    /* More threads for the larger file would flatter it. */
    struct loading loadings[] = {{&loader_one_thread, large, subject->table},
                                 {&loader_one_thread, small, tenth}};
    struct costs costs;
    measure_time(&costs, loadings, COUNT_OF(loadings), subject->rounds);
    measure_memory(&costs, loadings, COUNT_OF(loadings));

    /* A few wide roots more or less move the size of a forest, so the ratios are scaled to exactly ten. */
    double growth = megabytes_of(large) / megabytes_of(small);
    report_row(growth, "x", NO_TARGET, "size of XML against a tenth of the methods");
    report_row(series_ratio(&costs.time[0].costs, &costs.time[1].costs) * 10 / growth, "x", AT_MOST(12),
               "time for ten times the XML");
    report_row(series_ratio(&costs.memory[0].costs, &costs.memory[1].costs) * 10 / growth, "x", AT_MOST(12),
               "memory for ten times the XML");
    scratch_delete(large);
    scratch_delete(small);
    inlay_table_free(tenth);
}

void section_image(const struct subject *subject)
{
    struct xml xml = xml_of(subject);
    char *image = scratch_save(subject->table, INLAY_FORMAT_IMAGE);
    struct loading loadings[] = {{&loader_inlay, image, subject->table},
                                 {&loader_pugixml, xml.path, subject->table}};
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
    scratch_delete(xml.scratch);
}

static double sample_two_loads(void *loading)
{
    return loading_milliseconds(loading) + loading_milliseconds(loading);
}

void section_diff(const struct subject *subject)
{
    struct xml xml = xml_of(subject);
    struct command_line line = {{subject->command, "diff", "--", xml.path, xml.path}, EXIT_YES};
    struct loading loading = {&loader_inlay, xml.path, subject->table};
    struct contender contenders[] = {{"inlay diff", command_milliseconds, &line, {0}},
                                     {"loading both", sample_two_loads, &loading, {0}}};
    measure_in_turn(contenders, COUNT_OF(contenders), subject->rounds);
    report_medians(contenders, COUNT_OF(contenders), "ms");
    report_row(series_ratio(&contenders[0].costs, &contenders[1].costs), "x", AT_MOST(3),
               "cost of diff against loading");
    scratch_delete(xml.scratch);
}
