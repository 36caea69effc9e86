/* inlay rebase: give a recording of rebuilt code the decisions of an older script. */
#include "cli/output.h"
#include "cli/scripts.h"
#include "dialects/dialect.h"
#include "report/rebase_text.h"

static int run_rebase(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    inlay_table *tables[SIDES];
    cli_load_both(arguments, arguments->operands[OLD], arguments->operands[NEW], tables);

    struct rebase rebase;
    inlay_error error;
    if (!rebase_script(&rebase, tables[OLD], tables[NEW],
                       dialect_of_pair(tables[OLD], tables[NEW])->name_keys, &error))
        cli_die_of(&error);
    int status = rebase.result ? EXIT_YES : EXIT_NO;
    if (rebase.result) {
        output_save(&output, rebase.result);
        rebase_print(output_report_stream(&output), &rebase, cli_has(arguments, "verbose"));
    } else {
        rebase_explain_refusal(&rebase);
    }

    rebase_free(&rebase);
    inlay_table_free(tables[OLD]);
    inlay_table_free(tables[NEW]);
    return status;
}

const struct command rebase_command = {
    .name = "rebase",
    .synopsis = "OLD NEW -o OUT [--verbose]",
    .summary = "carry a script's decisions onto a recording of rebuilt code",
    .description = "A rebuild moves tokens and offsets, so an old script stops matching. This writes\n"
                   "NEW, a fresh recording, with OLD's decisions, rules and fallbacks.\n\n"
                   "Methods are paired by name, ignoring the numbers that a compiler makes up, and\n"
                   "calls as the n-th of their callee, unless the scripts show that they moved. Where\n"
                   "their number changed or their order is in doubt, NEW's decisions stay and a\n"
                   "warning says so.\n\n"
                   "A rule's offset, token or lambda follows the calls that OLD lists for it. If that\n"
                   "cannot be done, or the scripts have no method in common, nothing is written and\n"
                   "the exit status is 1.",
    .examples = "inlay record -o fresh.xml -- ${program}\n"
                "inlay rebase tuned.xml fresh.xml -o tuned.xml",
    .options =
        (const struct option_spec[]){
            OUTPUT_OPTION,
            {"verbose", 'v', NULL, "list every change, and all that was not found"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 2,
    .max_operands = 2,
    .run = run_rebase,
};
