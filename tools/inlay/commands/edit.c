/* inlay edit: change the decisions of the calls that patterns choose. */
#include "cli/options/rule_options.h"
#include "cli/output.h"
#include "cli/scripts.h"
#include "report/edit_text.h"

static int edit_and_save(const struct output *output, const inlay_table *table, const struct rule_list *rules)
{
    struct method_index script = {.table = table};
    struct edit edit;
    inlay_error error;
    if (!edit_script(&edit, &script, rules->items, rules->count, &error))
        cli_die_of(&error);
    int status = edit.result ? EXIT_YES : EXIT_NO;
    if (edit.result) {
        output_save(output, edit.result);
        edit_print(output_report_stream(output), &edit, &script);
    } else {
        edit_explain_misses(&edit, &script);
    }

    edit_free(&edit);
    method_index_free(&script);
    return status;
}

static int run_edit(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    struct given_rules given = cli_given_rules(arguments);
    if (!given.count)
        cli_usage_error(arguments, "say what to change, with --inline or --noinline");
    inlay_table *table = cli_load(arguments, arguments->operands[0]);
    struct rule_list rules = {0};
    int status = cli_resolve_rules(&rules, &given, table) ? edit_and_save(&output, table, &rules) : EXIT_NO;
    rule_list_free(&rules);
    inlay_table_free(table);
    given_rules_free(&given);
    return status;
}

const struct command edit_command = {
    .name = "edit",
    .synopsis = "SCRIPT -o OUT (--inline PATTERN | --noinline PATTERN)... [OPTION]...",
    .summary = "force or veto inlines in a script",
    .description =
        "Changes every listed call that a pattern matches, in every variant and duplicate\n"
        "of its method, and says what it changed. A forced call leaves the calls inside\n"
        "it to the compiler; a vetoed one loses them. If a pattern or an item of its list\n"
        "matches no call, nothing is written and the exit status is 1.\n\n"
        "A replay forces the listed parents of a forced call too. That can lift the\n"
        "compiler's budget for it, where an attribute on the callee alone would not.\n\n" RULE_HELP,
    .examples = "inlay edit app.xml -o slow.xml --noinline 'Cart:Total'\n"
                "inlay edit app.xml -o fast.yaml --inline 'Pixel:Blend' --in 'Image:Draw' --at 42",
    .options = (const struct option_spec[]){OUTPUT_OPTION, RULE_OPTIONS, LENIENT_OPTION, {0}},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_edit,
};
