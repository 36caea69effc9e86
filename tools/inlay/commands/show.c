/* inlay show: print a script's inline trees. */
#include "cli/options/filter_options.h"
#include "cli/scripts.h"
#include "report/tree/data.h"
#include "report/tree/text.h"

static void print_trees(const struct arguments *arguments, struct method_index *script,
                        const struct selection *selection)
{
    if (cli_has(arguments, "json"))
        tree_print_json(script, selection);
    else if (cli_has(arguments, "csv"))
        tree_print_csv(script, selection);
    else if (cli_has(arguments, "brief"))
        tree_print(script, selection->shown, VIEW_BRIEF);
    else
        tree_print(script, selection->shown, cli_has(arguments, "detailed") ? VIEW_DETAILED : VIEW_NORMAL);
}

static int run_show(const struct arguments *arguments)
{
    int views = cli_has(arguments, "brief") + cli_has(arguments, "detailed") + cli_has(arguments, "json") +
                cli_has(arguments, "csv");
    if (views > 1)
        cli_usage_error(arguments, "--brief, --detailed, --json and --csv exclude each other");

    inlay_table *table = cli_load(arguments, arguments->operands[0]);
    /* The detailed view is a script, which has each decision once. */
    if (!cli_has(arguments, "detailed"))
        cli_see_nested_inlines(&table);
    struct method_index script = {.table = table};
    struct selection selection;
    bool matched = cli_select(arguments, &script, 1, &selection);
    bool found = matched && !cli_selected_nothing(arguments, &selection);
    /* A program that reads the output gets an empty list. */
    if (found || (matched && (cli_has(arguments, "json") || cli_has(arguments, "csv"))))
        print_trees(arguments, &script, &selection);
    selection_free(&selection);
    method_index_free(&script);
    inlay_table_free(table);
    return found ? EXIT_YES : EXIT_NO;
}

const struct command show_command = {
    .name = "show",
    .synopsis = "SCRIPT [FILTER]... [--brief | --detailed | --json | --csv]",
    .summary = "print a script's inline trees",
    .description = "Print a script's inline trees:\n"
                   "\n"
                   "  Inlines into 06000001 Demo.App:Main():int: ; tier1, 48 bytes of code\n"
                   "    [INL01 at=5 06000002] [INLINED: profitable inline] Demo.App:Get():int\n"
                   "\n"
                   "A call has its ordinal among the method's inlines (0 if it failed), its offset\n"
                   "in decimal (???? if unknown, * for every call of that callee), its token, the\n"
                   "reason, and any of guarded, devirt and unboxed. After the semicolon come the\n"
                   "tier, sizes and source line, as far as the script has them.\n"
                   "\n"
                   "The detailed view is a script with the same verdicts. docs/reference/json.md\n"
                   "lists the members of the JSON and the columns of the CSV.\n"
                   "\n" FILTER_HELP NO_MATCH_HELP,
    .examples = "inlay show app.xml --method 'Cart:Total'\n"
                "inlay show app.xml --callee 'get_*' --brief\n"
                "inlay show app.xml --final --failed --assembly Shop --csv\n"
                "inlay show jitdump.txt --detailed",
    .options =
        (const struct option_spec[]){
            FILTER_OPTIONS,
            {"brief", 'b', NULL, "print only tiers, outcomes and names"},
            {"detailed", 'd', NULL, "print hashes, ids, variants and fallbacks too"},
            {"json", 0, NULL, "print JSON"},
            {"csv", 0, NULL, "print a row for each call, for a spreadsheet"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run_show,
};
