/* inlay show: print a script's inline trees. */
#include "cli/filter_options.h"
#include "cli/scripts.h"
#include "report/tree_text.h"

static int run_show(const struct arguments *arguments)
{
    bool brief = cli_has(arguments, "brief");
    bool detailed = cli_has(arguments, "detailed");
    if (brief && detailed)
        cli_usage_error(arguments, "--brief and --detailed exclude each other");

    inlay_table *table = cli_load(arguments, arguments->operands[0]);
    struct method_index script = {.table = table};
    struct selection selection;
    bool found =
        cli_select(arguments, &script, 1, &selection) && !cli_selected_nothing(arguments, &selection);
    if (found)
        tree_print(&script, selection.shown, brief ? VIEW_BRIEF : detailed ? VIEW_DETAILED : VIEW_NORMAL);
    selection_free(&selection);
    method_index_free(&script);
    inlay_table_free(table);
    return found ? EXIT_YES : EXIT_NO;
}

const struct command show_command = {
    .name = "show",
    .synopsis = "SCRIPT [FILTER]... [--brief | --detailed]",
    .summary = "print a script's inline trees",
    .description = "Print a script's inline trees as the JIT does:\n"
                   "\n"
                   "  Inlines into 06000001 Demo.App:Main():int:\n"
                   "    [INL01 IL=0005 06000002] [INLINED: profitable inline] Demo.App:Get():int\n"
                   "\n"
                   "A call has its ordinal among the method's inlines (0 if it failed), its IL offset\n"
                   "in decimal (???? if unknown, * for every call of that callee), its token, the\n"
                   "reason, and any of guarded, devirt and unboxed.\n"
                   "\n"
                   "The detailed view is itself a script, with the same verdicts.\n"
                   "\n" FILTER_HELP NO_MATCH_HELP,
    .examples = "inlay show app.xml --method 'Cart:Total'\n"
                "inlay show app.xml --callee 'get_*' --brief\n"
                "inlay show jitdump.txt --detailed",
    .options =
        (const struct option_spec[]){
            FILTER_OPTIONS,
            {"brief", 'b', NULL, "print only outcomes and names"},
            {"detailed", 'd', NULL, "print hashes, ids, variants and fallbacks too"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .run = run_show,
};
