/* inlay why: say which hot calls were not inlined, why, and what to change. */
#include "report/why.h"
#include "cli/filter_options.h"
#include "cli/script_or_run.h"
#include "dialects/dialect.h"

enum { CALLEES_ON_A_SCREEN = 5 };

static int report_on(const struct arguments *arguments, const struct script_or_run *input, size_t top)
{
    struct method_index script = {.table = input->table};
    struct selection selection;
    bool matched = cli_select(arguments, &script, 1, &selection);
    if (matched) {
        struct refusal_list refusals =
            refusals_find(&script, dialect_of(script.table)->reasons(), selection.chosen);
        struct pattern_maker patterns = {.script = &script};
        struct why_report report = {&script, &refusals, top, input->program, &patterns};
        if (cli_has(arguments, "json"))
            why_print_json(&report);
        else
            why_print_text(&report);
        pattern_maker_free(&patterns);
        refusals_free(&refusals);
    }
    selection_free(&selection);
    method_index_free(&script);
    return matched ? EXIT_YES : EXIT_NO;
}

static int run_why(const struct arguments *arguments)
{
    bool is_json = cli_has(arguments, "json");
    size_t top =
        (size_t)cli_number(arguments, "top", 1, UINT32_MAX, is_json ? UINT32_MAX : CALLEES_ON_A_SCREEN);
    struct filter checked_early = cli_filter(arguments);
    cli_filter_free(&checked_early);
    struct script_or_run input;
    script_or_run_open(&input, arguments, is_json);
    return script_or_run_close(&input, input.table ? report_on(arguments, &input, top) : EXIT_TROUBLE);
}

const struct command why_command = {
    .name = "why",
    .synopsis = "[OPTION]... (SCRIPT | -- COMMAND...)",
    .summary = "list the hot calls that were not inlined, why, and what to change",
    .description = "Runs COMMAND and samples its CPU time, or reads a recording, and lists the calls\n"
                   "that each method's last optimised compilation did not inline. They are grouped\n"
                   "by callee, the hottest first, without throw helpers. A recording has samples if\n"
                   "it was made with 'record --sample'; if not, callees are ranked by their sites.\n"
                   "To end a service and get the report, press Ctrl-C.\n"
                   "\n"
                   "With --json, the program's own output goes to standard error, and the report is\n"
                   "one object. Its 'calls' are objects with these keys, among others:\n"
                   "\n"
                   "  callee   its name\n"
                   "  reason   the true reason; for a cached refusal, that of the first one\n"
                   "  share    the time in the callee when called from these sites, from 0 to 1\n"
                   "  sites    the hottest first: [{root, parent, offset, file, line, share}]\n"
                   "\n" FILTER_HELP NO_MATCH_HELP,
    .examples = "inlay why -- ${program}\n"
                "inlay why app.xml --assembly App --top 20",
    .options =
        (const struct option_spec[]){
            {"top", 0, "N", "list N callees (default 5, and with --json all)"},
            {"json", 0, NULL, "print JSON"},
            FILTER_OPTIONS,
            SCRIPT_OR_RUN_OPTIONS,
            {0},
        },
    .max_operands = 1,
    .runs_program = true,
    .program_is_optional = true,
    .run = run_why,
};
