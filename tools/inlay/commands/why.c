/* inlay why: say what slows a program's calls, and what to change. */
#include "report/why.h"
#include "analysis/time/hot_methods.h"
#include "cli/filter_options.h"
#include "cli/script_or_run.h"
#include "commands/why_check.h"
#include "dialects/dialect.h"

enum { METHODS_ON_A_SCREEN = 4, FINDINGS_ON_A_SCREEN = 3, CALLEES_ON_A_SCREEN = 5 };

static size_t top_of(const struct arguments *arguments, size_t usual)
{
    bool lists_all = cli_has(arguments, "json") || cli_has(arguments, "all");
    return (size_t)cli_number(arguments, "top", 1, UINT32_MAX, lists_all ? UINT32_MAX : usual);
}

/* Someone who names some calls wants to see them, whatever they cost. */
static bool lists_refusals(const struct arguments *arguments)
{
    return cli_has(arguments, "all") || cli_has_filter(arguments);
}

static void print_text(const struct arguments *arguments, struct why_summary summary,
                       const struct why_report *list)
{
    if (list->refusals->heat.all == 0) {
        why_print_refusals(list);
        return;
    }
    struct filter filter = cli_filter(arguments);
    struct filter of_methods = {.methods = filter.methods, .assemblies = filter.assemblies};
    struct hot_methods hot;
    struct notes notes = {0};
    hot_methods_find(&hot, list->script, &of_methods, &notes);
    strings_free(&notes.lines);
    summary.hot = &hot;
    bool has_findings = why_print_summary(&summary);
    if (lists_refusals(arguments))
        why_print_refusals(list);
    if (has_findings && !summary.checks)
        why_print_next_step(&summary);
    hot_methods_free(&hot);
    cli_filter_free(&filter);
}

static void print_report(const struct arguments *arguments, const char *program, struct method_index *script,
                         const bool *chosen, struct why_check *check)
{
    struct findings findings = findings_find(script, chosen);
    struct refusal_list refusals = refusals_find(script, dialect_of(script->table)->reasons(), chosen);
    struct pattern_maker patterns = {.script = script};
    struct why_summary summary = {
        .report = {script, &findings, program},
        .methods = (size_t)cli_number(arguments, "top", 1, UINT32_MAX, METHODS_ON_A_SCREEN),
        .top = top_of(arguments, FINDINGS_ON_A_SCREEN),
        .has_filter = cli_has_filter(arguments),
        .checks = check ? &check->report : NULL,
    };
    struct why_report list = {script,  &refusals, top_of(arguments, CALLEES_ON_A_SCREEN),
                              program, &patterns, summary.has_filter};
    bool is_json = cli_has(arguments, "json");
    if (!is_json)
        print_text(arguments, summary, &list);
    if (check)
        why_check_findings(check, &summary.report, summary.top, is_json);
    if (is_json && !(check && check->has_stopped))
        why_print_json(&summary, &list);
    pattern_maker_free(&patterns);
    refusals_free(&refusals);
    findings_free(&findings);
}

/* `check` is NULL without --check. */
static int report_on(const struct arguments *arguments, const inlay_table *table, const char *program,
                     struct why_check *check)
{
    struct method_index script = {.table = table};
    struct selection selection;
    bool matched = cli_select(arguments, &script, 1, &selection);
    if (matched)
        print_report(arguments, program, &script, selection.chosen, check);
    selection_free(&selection);
    method_index_free(&script);
    return matched ? EXIT_YES : EXIT_NO;
}

static int report_and_check(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *program = strings_keep(strings, script_or_run_spell_program(arguments, NULL));
    struct why_check check;
    why_check_open(&check, arguments);
    return why_check_close(&check, check.recording ? report_on(arguments, check.recording, program, &check)
                                                   : EXIT_TROUBLE);
}

static int run_why(const struct arguments *arguments)
{
    /* Whatever can be wrong with the arguments is found before a program is run. */
    top_of(arguments, 1);
    struct filter checked_early = cli_filter(arguments);
    cli_filter_free(&checked_early);
    if (cli_has(arguments, "check"))
        return report_and_check(arguments);
    why_check_reject_options(arguments);
    struct script_or_run input;
    script_or_run_open(&input, arguments, cli_has(arguments, "json"));
    return script_or_run_close(&input, input.table ? report_on(arguments, input.table, input.program, NULL)
                                                   : EXIT_TROUBLE);
}

const struct command why_command = {
    .name = "why",
    .synopsis = "[OPTION]... (SCRIPT | -- COMMAND...)",
    .summary = "find what slows the hot calls, and the cure",
    .description = "Runs COMMAND and samples its CPU time, or reads a recording. It names the hottest\n"
                   "methods, and then what is worth changing, with the largest likely gain first.\n"
                   "Each finding has its evidence and its cure. Tuned code usually has none. To end\n"
                   "a service and get the report, press Ctrl-C.\n"
                   "\n"
                   "--check then measures each listed cure as 'inlay try' would, and says whether it\n"
                   "is confirmed, gains nothing, or needs a change to the source. COMMAND is run many\n"
                   "times with the same input, and its output is compared and not shown. The exit\n"
                   "status is 1 if a cure makes it fail or print another result.\n"
                   "\n"
                   "With --all or a filter, it also lists the calls that were not inlined, by callee\n"
                   "and without throw helpers. A recording that was made without --sample gets only\n"
                   "that list.\n"
                   "\n"
                   "With --json, the program's own output goes to standard error, and the report is\n"
                   "one object with these keys, among others:\n"
                   "\n"
                   "  findings  the best first: [{kind, title, file, line, share, gain, cure, rules}]\n"
                   "  calls     the hottest first: [{callee, reason, share, sites}]\n"
                   "\n" FILTER_HELP NO_MATCH_HELP,
    .examples = "inlay why -- ${program}\n"
                "inlay why --check --together -- ${program}\n"
                "inlay why app.xml --all --assembly App",
    .options =
        (const struct option_spec[]){
            {"all", 0, NULL, "list every finding, and every call that was not inlined"},
            {"top", 0, "N", "list N methods, findings and callees (default 4, 3 and 5)"},
            {"json", 0, NULL, "print JSON"},
            WHY_CHECK_OPTIONS,
            FILTER_OPTIONS,
            SCRIPT_OR_RUN_OPTIONS,
            {0},
        },
    .max_operands = 1,
    .runs_program = true,
    .program_is_optional = true,
    .run = run_why,
};
