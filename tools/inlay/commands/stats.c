/* inlay stats: counts what a script holds. */
#include "cli/cli.h"
#include "model/tree.h"

#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

struct counts {
    uint32_t inlines, failures;
};

/* The calls that share a reason, or a callee. */
struct tally {
    const char *text;
    struct counts counts;
    char storage[];
};

struct ranking {
    void *by_text; /* a tsearch tree, which owns the tallies */
    struct tally **tallies;
    size_t count, capacity;
};

struct stats {
    uint32_t methods, depth;
    struct counts calls;
    inlay_sizes sizes;
    struct ranking reasons, callees;
};

static void count_call(struct counts *counts, const inlay_entry *call)
{
    if (call->flags & INLAY_FAILED)
        counts->failures++;
    else
        counts->inlines++;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(((const struct tally *)left)->text, ((const struct tally *)right)->text);
}

static struct tally *tally_of(struct ranking *ranking, const char *text)
{
    struct tally **found = tfind(&(struct tally){.text = text}, &ranking->by_text, compare_texts);
    if (found)
        return *found;

    size_t size = strlen(text) + 1;
    struct tally *tally = cli_calloc(1, sizeof *tally + size);
    tally->text = memcpy(tally->storage, text, size);
    if (!tsearch(tally, &ranking->by_text, compare_texts))
        cli_die("out of memory");
    ranking->tallies = cli_grow(ranking->tallies, ranking->count, &ranking->capacity, sizeof tally);
    return ranking->tallies[ranking->count++] = tally;
}

static int commonest_first(const void *left, const void *right)
{
    const struct tally *a = *(struct tally *const *)left, *b = *(struct tally *const *)right;
    uint32_t calls_a = a->counts.inlines + a->counts.failures,
             calls_b = b->counts.inlines + b->counts.failures;
    if (calls_a != calls_b)
        return calls_a > calls_b ? -1 : 1;
    return compare_texts(a, b);
}

static void keep_commonest(struct ranking *ranking, size_t top)
{
    if (ranking->count)
        qsort(ranking->tallies, ranking->count, sizeof *ranking->tallies, commonest_first);
    if (ranking->count > top)
        ranking->count = top;
}

static void ranking_free(struct ranking *ranking)
{
    tdestroy(ranking->by_text, free);
    free(ranking->tallies);
}

static void add_call(struct stats *stats, const inlay_entry *call, uint32_t depth)
{
    count_call(&stats->calls, call);
    if (!(call->flags & INLAY_FAILED) && depth > stats->depth)
        stats->depth = depth;
    if (call->reason)
        count_call(&tally_of(&stats->reasons, call->reason)->counts, call);

    char *label = NULL;
    const char *callee = call->name ? call->name : (label = cli_method_label(call));
    count_call(&tally_of(&stats->callees, callee)->counts, call);
    free(label);
}

static struct stats stats_of(const inlay_table *table, size_t top)
{
    struct stats stats = {.sizes = inlay_table_sizes(table)};
    uint32_t level = 0;
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, &level));) {
        inlay_entry entry = inlay_node_entry(table, node);
        if (level == 1)
            stats.methods++;
        else
            add_call(&stats, &entry, level - 1);
    }
    keep_commonest(&stats.reasons, top);
    keep_commonest(&stats.callees, top);
    return stats;
}

static void print_ranking(const struct ranking *ranking, const char *heading)
{
    if (ranking->count)
        printf("\n%9s %9s  %s\n", "inlines", "failures", heading);
    for (size_t i = 0; i < ranking->count; i++) {
        const struct tally *tally = ranking->tallies[i];
        printf("%9" PRIu32 " %9" PRIu32 "  ", tally->counts.inlines, tally->counts.failures);
        cli_print_text(stdout, tally->text);
        putchar('\n');
    }
}

static void print_ranking_json(const struct ranking *ranking, const char *name, const char *key)
{
    printf("  \"%s\": [", name);
    for (size_t i = 0; i < ranking->count; i++) {
        const struct tally *tally = ranking->tallies[i];
        printf("%s\n    {\"%s\": ", i ? "," : "", key);
        cli_print_json(stdout, tally->text);
        printf(", \"inlines\": %" PRIu32 ", \"failures\": %" PRIu32 "}", tally->counts.inlines,
               tally->counts.failures);
    }
    fputs(ranking->count ? "\n  ]" : "]", stdout);
}

static void print_stats(const struct stats *stats, bool json)
{
    const struct {
        const char *label, *key;
        uint64_t value;
    } totals[] = {
        {"methods", "methods", stats->methods},
        {"inlines", "inlines", stats->calls.inlines},
        {"failures", "failures", stats->calls.failures},
        {"depth", "depth", stats->depth},
        {"rules", "rules", stats->sizes.rules},
        {"table bytes", "table_bytes", stats->sizes.table_bytes},
        {"key bytes", "key_bytes", stats->sizes.key_bytes},
        {"id bytes", "id_bytes", stats->sizes.id_bytes},
    };
    if (!json) {
        for (size_t i = 0; i < COUNT_OF(totals); i++)
            printf("%-12s %" PRIu64 "\n", totals[i].label, totals[i].value);
        print_ranking(&stats->reasons, "commonest reasons");
        print_ranking(&stats->callees, "commonest callees");
        return;
    }
    puts("{");
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        printf("  \"%s\": %" PRIu64 ",\n", totals[i].key, totals[i].value);
    print_ranking_json(&stats->reasons, "reasons", "reason");
    puts(",");
    print_ranking_json(&stats->callees, "callees", "callee");
    puts("\n}");
}

static int run_stats(const struct arguments *arguments)
{
    size_t top = (size_t)cli_number(arguments, "top", 0, UINT32_MAX, 10);
    inlay_table *table = cli_load(arguments, arguments->operands[0]);
    struct stats stats = stats_of(table, top);
    print_stats(&stats, cli_has(arguments, "json"));
    ranking_free(&stats.reasons);
    ranking_free(&stats.callees);
    inlay_table_free(table);
    return EXIT_YES;
}

const struct command stats_command = {
    .name = "stats",
    .synopsis = "SCRIPT [--json] [--top N]",
    .summary = "count a script's methods, inlines, reasons and callees",
    .description = "Count what a script holds, duplicates included. With --json, print one\n"
                   "object with these keys:\n"
                   "\n"
                   "  methods      root methods, one for each compilation\n"
                   "  inlines      calls that were inlined, at any depth\n"
                   "  failures     calls that were not\n"
                   "  depth        how deep inlines nest; 1 is directly in a root\n"
                   "  rules        rules\n"
                   "  table_bytes  the size of the script in memory\n"
                   "  key_bytes    the part of it that lookups read, ids aside\n"
                   "  id_bytes     what ids add to that part\n"
                   "  reasons      the commonest first: [{reason, inlines, failures}]\n"
                   "  callees      the commonest first: [{callee, inlines, failures}]\n"
                   "\n"
                   "A callee is its name, or TOKEN:HASH if the script gives none.",
    .examples = "inlay stats app.xml\n"
                "inlay stats app.xml --json | jq .inlines",
    .options =
        (const struct option_spec[]){
            {"json", 0, NULL, "print JSON"},
            {"top", 0, "N", "list the N commonest reasons and callees (default 10)"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run_stats,
};
