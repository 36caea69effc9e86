/* inlay stats: count what a script holds. */
#include "cli/options/filter_options.h"
#include "cli/scripts.h"
#include "report/stats_text.h"

static void print_stats(const struct arguments *arguments, struct method_index *script, const bool *chosen,
                        size_t top)
{
    struct stats stats = stats_count(script, chosen, top, RECORDED_REASONS);
    struct code_sizes sizes = code_sizes_find(script->table, chosen, top);
    if (cli_has(arguments, "json"))
        stats_print_json(&stats, script, &sizes);
    else
        stats_print_text(&stats, script, &sizes);
    code_sizes_free(&sizes);
    stats_free(&stats);
}

static int run_stats(const struct arguments *arguments)
{
    size_t top = (size_t)cli_number(arguments, "top", 0, UINT32_MAX, 10);
    inlay_table *table = cli_load(arguments, arguments->operands[0]);
    struct method_index script = {.table = table};
    struct selection selection;
    bool matched = cli_select(arguments, &script, 1, &selection);
    if (matched)
        print_stats(arguments, &script, selection.chosen, top);
    selection_free(&selection);
    method_index_free(&script);
    inlay_table_free(table);
    return matched ? EXIT_YES : EXIT_NO;
}

const struct command stats_command = {
    .name = "stats",
    .synopsis = "SCRIPT [FILTER]... [--json] [--top N]",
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
                   "  tiers        [{tier, methods, inlines, failures, size}]; size is of the code\n"
                   "  reasons      the commonest first: [{reason, inlines, failures}]\n"
                   "  callees      the commonest first: [{callee, inlines, failures}]\n"
                   "\n"
                   "If the compiler says what each inline added, it also lists the largest methods\n"
                   "and frames, and the callees that made them so, as code_bytes, largest_methods,\n"
                   "largest_frames and heaviest_callees.\n"
                   "\n"
                   "A callee is its name, or TOKEN:HASH if the script gives none. Filters do not\n"
                   "change the rules and sizes.\n"
                   "\n" FILTER_HELP NO_MATCH_HELP,
    .examples = "inlay stats app.xml\n"
                "inlay stats app.xml --json | jq .inlines",
    .options =
        (const struct option_spec[]){
            FILTER_OPTIONS,
            {"json", 0, NULL, "print JSON"},
            {"top", 0, "N", "list the N commonest reasons and callees (default 10)"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run_stats,
};
