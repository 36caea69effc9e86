/* inlay diff: what changed between two runs. */
#include <string.h>

#include "cli/options/filter_options.h"
#include "cli/scripts.h"
#include "dialects/dialect.h"
#include "report/diff/diff.h"

static bool is_by_callee(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *unit = cli_value(arguments, "by");
    bool by_callee = unit && strcmp(unit, "callee") == 0;
    if (unit && !by_callee && strcmp(unit, "method") != 0)
        cli_usage_error(arguments, "--by takes method or callee, not '%s'", escaped(strings, unit));
    if (cli_has(arguments, "top") && (!by_callee || cli_has(arguments, "json")))
        cli_usage_error(arguments, "--top applies only to the text of --by callee");
    return by_callee;
}

static void print_by_callee(const struct arguments *arguments, struct difference *difference, size_t top)
{
    struct callee_changes changes = difference_by_callee(difference);
    if (cli_has(arguments, "json"))
        diff_print_callees_json(difference, &changes);
    else
        diff_print_callees_text(difference, &changes, top);
    callee_changes_free(&changes);
}

static int status_of(const struct difference *difference, const struct dialect *dialect)
{
    LOCAL_STRINGS(strings);
    if (difference->count || difference->rules_differ || difference->fallbacks_differ)
        return EXIT_NO;
    if (!difference_compared_nothing(difference))
        return EXIT_YES;
    bool is_tiering = difference->not_compared[OLD] || difference->not_compared[NEW] || !difference->chosen;
    const char *advice = dialect->advice.to_optimise_more;
    say("nothing was compared: no %smethod %s in both scripts%s", difference->chosen ? "chosen " : "",
        dialect->has_tiers ? "has the same optimised tier" : "is",
        advice_suffix(strings, is_tiering ? advice : NULL));
    return EXIT_TROUBLE;
}

static int run_diff(const struct arguments *arguments)
{
    bool by_callee = is_by_callee(arguments);
    size_t top = (size_t)cli_number(arguments, "top", 0, UINT32_MAX, 15);
    struct filter filter = cli_difference_filter(arguments);
    char **paths = arguments->operands;
    inlay_table *tables[SIDES];
    cli_load_both(arguments, paths[OLD], paths[NEW], tables);

    int status = EXIT_TROUBLE;
    struct difference difference;
    struct notes notes = {0};
    bool matched =
        difference_make_filtered(&difference, tables[OLD], tables[NEW],
                                 dialect_of_pair(tables[OLD], tables[NEW])->name_keys, &filter, &notes);
    say_notes(&notes);
    if (matched) {
        difference.names[OLD] = cli_input_name(paths[OLD]);
        difference.names[NEW] = cli_input_name(paths[NEW]);
        if (by_callee)
            print_by_callee(arguments, &difference, top);
        else if (cli_has(arguments, "json"))
            diff_print_json(&difference);
        else
            diff_print_text(&difference);
        status = status_of(&difference, dialect_of_pair(tables[OLD], tables[NEW]));
        difference_free(&difference);
    }
    cli_filter_free(&filter);
    inlay_table_free(tables[OLD]);
    inlay_table_free(tables[NEW]);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .synopsis = "A B [FILTER]... [--by callee] [--json]",
    .summary = "show the inlines gained and lost between two scripts",
    .description = "For each method whose inlines differ, prints those that B gained (+) and lost\n"
                   "(-) as a tree, with A's reason and then B's. If both scripts have samples, the\n"
                   "largest change in time comes first, and otherwise that in code size. The methods\n"
                   "that only one script has follow, then totals.\n\n"
                   "It compares each method's last optimised compilation. How far a tiered program\n"
                   "gets depends on timing, so a method that reached its last tier in only one run\n"
                   "is counted, but is no change. --all-tiers compares every compilation.\n\n"
                   "--by callee prints a row for each callee instead, with the number of its sites\n"
                   "that changed, their time and the commonest reasons. After those whose time\n"
                   "changed, the callees that were edited come first.\n\n"
                   "Methods are paired by name, and calls as the n-th of their callee, so the\n"
                   "scripts may come from different builds and runtimes. The exit status is 1 if an\n"
                   "inline was gained or lost, or the rules or fallbacks differ.\n\n" FILTER_HELP
                   "A call counts if it passes them in either script. If a pattern matches nothing\n"
                   "in both, or no method could be compared, the exit status is 2.",
    .examples = "inlay diff before.xml after.xml --by callee\n"
                "inlay diff before.xml after.xml --method 'Cart:*'\n"
                "inlay diff net8.xml net10.xml --json",
    .options =
        (const struct option_spec[]){
            FILTER_OPTIONS,
            ALL_TIERS_OPTION,
            {"by", 0, "method|callee", "list the changes by method (the default) or by callee"},
            {"top", 0, "N", "with --by callee, list N callees (default 15)"},
            {"json", 0, NULL, "print JSON"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 2,
    .max_operands = 2,
    .run = run_diff,
};
