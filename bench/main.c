/* The benchmark's entry: which sections to run, on which scripts. */
#include "cli/arguments.h"
#include "cli/command_line.h"
#include "forest.h"
#include "loading.h"
#include "lookups.h"
#include "report.h"
#include "sections.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_METHODS = 2000000, SECONDS_FOR_MEASUREMENT = 4 };
#define ALL_SECTIONS (~0U)

static const struct section {
    const char *name;
    void (*run)(const struct subject *subject);
    bool writes_script;
} sections[] = {
    {"lookup", section_lookup, false},     {"ids", section_ids, false},
    {"contexts", section_contexts, false}, {"attempt", section_attempt, false},
    {"policy", section_policy, false},     {"threads", section_threads, false},
    {"reloads", section_reloads, true},    {"preparse", section_preparse, true},
    {"scaling", section_scaling, true},    {"image", section_image, true},
    {"yaml", section_yaml, true},          {"diff", section_diff, true},
    {"shapes", section_shapes, true},      {"expect", section_expect, true},
};

/* The options with this name, one at a time, each as if it were the only one. Start with `*at` = 0. */
static bool next_option(const struct arguments *arguments, const char *name, size_t *at,
                        struct arguments *one)
{
    for (; *at < arguments->option_count; ++*at) {
        if (strcmp(arguments->options[*at].name, name) == 0) {
            *one = *arguments;
            one->options += (*at)++;
            one->option_count = 1;
            return true;
        }
    }
    return false;
}

/* A bit for each section to run. */
static unsigned chosen_sections(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    unsigned chosen = 0;
    struct arguments one;
    for (size_t at = 0; next_option(arguments, "section", &at, &one);) {
        size_t i = 0;
        while (i < COUNT_OF(sections) && strcmp(sections[i].name, one.options->value) != 0)
            i++;
        if (i == COUNT_OF(sections))
            cli_usage_error(arguments, "unknown section '%s'", escaped(strings, one.options->value));
        chosen |= 1U << i;
    }
    return chosen ? chosen : ALL_SECTIONS;
}

/* Takes the table over. */
static void run_sections(struct subject subject, inlay_table *table, const char *label, unsigned chosen)
{
    inlay_error error;
    cli_must(inlay_open_table(&subject.engine, table, NULL, &error), &error);
    inlay_context pin = inlay_begin(subject.engine, (inlay_method){0}, 0);
    subject.table = inlay_context_table(pin);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!(chosen & 1U << i))
            continue;
        report_section(label, sections[i].name);
        bool is_scaling = sections[i].run == section_scaling;
        if (is_scaling && subject.methods > MAX_METHODS_IN_FILE && chosen == ALL_SECTIONS)
            report_skip("it", "it writes 9 GB for a million methods; ask for it with --section scaling");
        else if (!is_scaling && sections[i].writes_script && subject.methods > MAX_METHODS_IN_FILE)
            report_skip("it", "the file would be too large");
        else
            sections[i].run(&subject);
    }
    xml_forget();
    inlay_end(pin);
    inlay_close(subject.engine);
}

static void run_on_forest(struct subject subject, uint64_t methods, unsigned chosen)
{
    subject.methods = (uint32_t)methods;
    char *label = text_format("%u methods", subject.methods);
    run_sections(subject, forest_generate(subject.methods, subject.seed), label, chosen);
    free(label);
}

static void run_on_script(struct subject subject, const char *path, const struct arguments *arguments,
                          unsigned chosen)
{
    LOCAL_STRINGS(strings);
    inlay_table *table = NULL;
    inlay_error error;
    cli_must(inlay_table_load(&table, path, NULL, &error), &error);
    struct arguments one;
    for (size_t at = 0; next_option(arguments, "resize", &at, &one);) {
        uint32_t methods = (uint32_t)cli_number(&one, "resize", 1, MAX_METHODS_IN_FILE, 0);
        run_sections(subject, forest_resized(table, methods),
                     strings_format(strings, "%u methods of %s", methods, path), chosen);
    }
    subject.path = path;
    run_sections(subject, table, path, chosen);
}

static void mention_if_missing(const void *peer, const char *package)
{
    if (!peer)
        say("a peer is left out, since configure did not find %s", package);
}

static int run_bench(const struct arguments *arguments)
{
    const char *command = cli_value(arguments, "command");
    struct subject subject = {
        .seed = cli_number(arguments, "seed", 0, UINT64_MAX, 1),
        .rounds = (size_t)cli_number(arguments, "rounds", 1, MAX_ROUNDS, 9),
        .queries = (size_t)cli_number(arguments, "queries", 1, 100000000, 4000000),
        .command = command ? command : "inlay",
    };
    unsigned chosen = chosen_sections(arguments);
    if (!cli_has(arguments, "rounds"))
        measure_limit_seconds(SECONDS_FOR_MEASUREMENT);
    mention_if_missing(&lookup_boost_one, "libboost1.81-dev");
    mention_if_missing(&lookup_lmdb, "liblmdb-dev");
    mention_if_missing(&loader_pugixml, "libpugixml-dev");
    mention_if_missing(&loader_expat, "libexpat1-dev");

    report_begin(cli_has(arguments, "json"));
    struct arguments one;
    for (size_t at = 0; next_option(arguments, "methods", &at, &one);)
        run_on_forest(subject, cli_number(&one, "methods", 1, MAX_METHODS, 0), chosen);
    if (!cli_has(arguments, "methods") && arguments->operand_count == 0)
        for (uint64_t methods = 1000; methods <= 1000000; methods *= 10)
            run_on_forest(subject, methods, chosen);
    for (size_t i = 0; i < arguments->operand_count; i++)
        run_on_script(subject, arguments->operands[i], arguments, chosen);
    report_end();
    return EXIT_YES;
}

static const struct command bench_command = {
    .name = "bench",
    .synopsis = "[SCRIPT...] [--methods N] [--section NAME] [--json]",
    .description = "Time inlay beside its peers, on scripts or on seeded forests with the shape of\n"
                   "a real one: by default, of 1,000, 10,000, 100,000 and 1,000,000 methods. Times\n"
                   "are medians, and ratios are medians of the ratio in each round. A wrong answer\n"
                   "is exit 2; a missed target is only marked. The sections:\n"
                   "\n"
                   "  lookup    by token and hash, against boost, LMDB and CoreCLR's file scan\n"
                   "  ids       by token and id, as .NET asks\n"
                   "  contexts  cached against uncached\n"
                   "  attempt   a whole replay attempt against inlay_find\n"
                   "  policy    compilations as .NET drives them, with 0, 10 and 10,000 rules\n"
                   "  threads   more readers, against pthread_rwlock_t\n"
                   "  reloads   lookups during reloads, against pthread_rwlock_t\n"
                   "  preparse  loading XML, against counting its '<', pugixml and expat\n"
                   "  scaling   its time and memory against a forest a tenth the size\n"
                   "  image     a validated open against pugixml loading the XML\n"
                   "  yaml      reading and writing against libyaml alone\n"
                   "  diff      inlay diff of two copies against loading them\n"
                   "  shapes    why, explore and expect on N calls in awkward shapes, against N/10\n"
                   "  expect    inlay expect with 1,000 rules against one\n"
                   "\n"
                   "With --json it prints an array of {script, section, measure, value, unit}. A row\n"
                   "with a target also has at_least or at_most, and met.",
    .examples = "tools/dev bench\n"
                "tools/dev bench app.xml --json\n"
                "tools/dev bench --section lookup --methods 100000",
    .options =
        (const struct option_spec[]){
            {"section", 's', "NAME", "run only this section; may be repeated"},
            {"methods", 'm', "N", "generate a forest of N methods; may be repeated"},
            {"resize", 0, "N", "also thin out or repeat each SCRIPT to N methods; may be repeated"},
            {"seed", 0, "N", "seed the forests and the queries (default 1)"},
            {"rounds", 0, "N", "take N samples of each (default 9, or as few as 3 if slow)"},
            {"queries", 0, "N", "ask N queries for a sample (default 4000000)"},
            {"command", 0, "PATH", "the inlay program for the sections that run it"},
            {"json", 0, NULL, "print JSON"},
            {0},
        },
    .max_operands = SIZE_MAX,
    .run = run_bench,
};

int main(int argc, char **argv)
{
    cli_program = "tools/dev";
    int status = command_line_run(&bench_command, argc, argv);
    cli_flush();
    return status;
}
