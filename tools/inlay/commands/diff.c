/* inlay diff: what changed between two runs. */
#include "report/diff.h"
#include "cli/scripts.h"
#include "hosts/hosts.h"

static int run_diff(const struct arguments *arguments)
{
    char **paths = arguments->operands;
    inlay_table *tables[SIDES];
    cli_load_both(arguments, paths[OLD], paths[NEW], tables);
    struct difference difference =
        difference_make(tables[OLD], tables[NEW], host_of_pair(tables[OLD], tables[NEW])->name_keys);
    difference.names[OLD] = cli_input_name(paths[OLD]);
    difference.names[NEW] = cli_input_name(paths[NEW]);
    if (cli_has(arguments, "json"))
        diff_print_json(&difference);
    else
        diff_print_text(&difference);

    bool differ = difference.count || difference.rules_differ || difference.fallbacks_differ;
    difference_free(&difference);
    inlay_table_free(tables[OLD]);
    inlay_table_free(tables[NEW]);
    return differ ? EXIT_NO : EXIT_YES;
}

const struct command diff_command = {
    .name = "diff",
    .synopsis = "A B [--json]",
    .summary = "show the inlines gained and lost between two scripts",
    .description = "For each method whose inlines differ, prints those that B gained (+) and lost\n"
                   "(-) as a tree, with A's reason and then B's. The largest change in code size\n"
                   "comes first, then the methods that only one script has, then totals.\n\n"
                   "Methods are paired by name, and calls as the n-th of their callee, so the\n"
                   "scripts may come from different builds and runtimes. The exit status is 1 if an\n"
                   "inline was gained or lost, or the rules or fallbacks differ.",
    .examples = "inlay diff before.xml after.xml\n"
                "inlay diff net8.xml net10.xml --json",
    .options = (const struct option_spec[]){{"json", 0, NULL, "print JSON"}, LENIENT_OPTION, {0}},
    .min_operands = 2,
    .max_operands = 2,
    .run = run_diff,
};
