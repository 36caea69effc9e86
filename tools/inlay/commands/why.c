/* inlay why: say what slows a program's calls, and what to change. */
#include "report/why/why.h"
#include "analysis/time/hot_methods.h"
#include "base/memory.h"
#include "cli/options/filter_options.h"
#include "cli/options/script_or_run.h"
#include "commands/why_check.h"
#include "dialects/dialect.h"
#include "model/cases.h"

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

/* ---- One recording, or one of its cases ---- */

/* Its members point to each other, so it stays where it was made. */
struct examined {
    struct method_index script;
    struct selection selection;
    bool has_match; /* the filters' patterns match something in it; if not, the rest is empty */
    struct findings findings;
    struct refusal_list refusals;
    struct pattern_maker patterns;
    struct why_summary summary;
    struct why_report list;
};

struct request {
    const struct arguments *arguments;
    const char *program;
    struct why_check *check; /* NULL without --check */
};

static void examine(struct examined *it, const struct request *request, const inlay_table *table,
                    struct notes *notes)
{
    const struct arguments *arguments = request->arguments;
    struct filter filter = cli_filter(arguments);
    *it = (struct examined){.script = {.table = table}, .patterns = {.script = &it->script}};
    it->has_match = filter_select(&filter, &it->script, 1, &it->selection, notes);
    cli_filter_free(&filter);
    if (!it->has_match)
        return;
    it->findings = findings_find(&it->script, it->selection.chosen);
    it->refusals = refusals_find(&it->script, dialect_of(table)->reasons(), it->selection.chosen);
    it->summary = (struct why_summary){
        .report = {&it->script, &it->findings, request->program,
                   request->check ? request->check->timing_options : NULL},
        .methods = (size_t)cli_number(arguments, "top", 1, UINT32_MAX, METHODS_ON_A_SCREEN),
        .top = top_of(arguments, FINDINGS_ON_A_SCREEN),
        .has_filter = cli_has_filter(arguments),
        .checks = request->check ? &request->check->report : NULL,
    };
    it->list = (struct why_report){&it->script,      &it->refusals, top_of(arguments, CALLEES_ON_A_SCREEN),
                                   request->program, &it->patterns, it->summary.has_filter};
}

static void examined_free(struct examined *it)
{
    pattern_maker_free(&it->patterns);
    refusals_free(&it->refusals);
    findings_free(&it->findings);
    selection_free(&it->selection);
    method_index_free(&it->script);
}

static void print_examined(const struct arguments *arguments, const struct examined *it)
{
    bool is_case = case_name_of_extract(it->script.table) != NULL;
    if (it->refusals.heat.all == 0 && is_case)
        puts("No CPU sample fell in its measured iterations.");
    if (it->refusals.heat.all == 0) {
        if (!is_case || lists_refusals(arguments))
            why_print_refusals(&it->list);
        return;
    }
    struct filter filter = cli_filter(arguments);
    struct filter of_methods = {.methods = filter.methods, .assemblies = filter.assemblies};
    struct hot_methods hot;
    struct notes notes = {0};
    hot_methods_find(&hot, it->list.script, &of_methods, &notes);
    strings_free(&notes.lines);
    struct why_summary summary = it->summary;
    summary.hot = &hot;
    why_print_summary(&summary);
    if (lists_refusals(arguments))
        why_print_refusals(&it->list);
    hot_methods_free(&hot);
    cli_filter_free(&filter);
}

/* ---- The report. Its parts are the cases, or else the whole recording. ---- */

static void print_text(const struct request *request, const struct examined *parts, size_t count)
{
    const struct examined *best = NULL;
    for (const struct examined *it = parts; it < parts + count; it++) {
        if (case_name_of_extract(it->script.table))
            cli_print_case_heading(it->script.table, it == parts && !request->arguments->program);
        if (it->has_match)
            print_examined(request->arguments, it);
        else
            puts("Nothing in it passes the filters.");
        if (it->findings.worthwhile && (!best || it->findings.items->gain > best->findings.items->gain))
            best = it;
    }
    if (best && !request->check)
        why_print_next_step(&best->summary, count > 1);
}

static void print_json(const struct examined *whole, const struct examined *cases, size_t count)
{
    struct json json = {.out = stdout, .spread_depth = 4};
    json_begin_object(&json, NULL);
    why_add_members(&json, &whole->summary, &whole->list);
    json_begin_array(&json, "cases");
    for (const struct examined *it = cases; it < cases + count; it++) {
        if (!it->has_match)
            continue;
        json_begin_object(&json, NULL);
        json_text(&json, "name", case_name_of_extract(it->script.table));
        why_add_members(&json, &it->summary, &it->list);
        json_end_object(&json);
    }
    json_end_array(&json);
    json_end_object(&json);
}

static struct findings findings_to_check(const struct examined *parts, size_t count, size_t top)
{
    struct findings *lists = memory_zeroed(count, sizeof *lists);
    for (size_t i = 0; i < count; i++)
        lists[i] = parts[i].findings;
    struct findings all = findings_distinct(lists, count, top);
    free(lists);
    return all;
}

static void print_report(const struct request *request, struct examined *whole,
                         const struct chosen_cases *chosen)
{
    struct examined *cases = memory_zeroed(chosen->count, sizeof *cases);
    struct notes unsaid = {0};
    for (size_t i = 0; i < chosen->count; i++)
        examine(&cases[i], request, chosen->tables[i], &unsaid);
    const struct examined *parts = chosen->count ? cases : whole;
    size_t count = chosen->count ? chosen->count : 1;

    bool is_json = cli_has(request->arguments, "json");
    struct findings checked = findings_to_check(parts, count, whole->summary.top);
    struct findings_report to_check = {&whole->script, &checked, request->program, NULL};
    if (!is_json)
        print_text(request, parts, count);
    if (request->check)
        why_check_findings(request->check, &to_check, checked.count, is_json);
    if (is_json && !(request->check && request->check->has_stopped))
        print_json(whole, cases, chosen->count);

    free(checked.items);
    for (size_t i = 0; i < chosen->count; i++)
        examined_free(&cases[i]);
    free(cases);
    strings_free(&unsaid.lines);
}

static int report_on(const struct request *request, const inlay_table *table,
                     const struct chosen_cases *cases)
{
    if (!table)
        return EXIT_TROUBLE;
    struct examined whole;
    struct notes notes = {0};
    examine(&whole, request, table, &notes);
    say_notes(&notes);
    if (whole.has_match)
        print_report(request, &whole, cases);
    examined_free(&whole);
    return whole.has_match ? EXIT_YES : EXIT_NO;
}

static int report_and_check(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *program = strings_keep(strings, script_or_run_spell_program(arguments, NULL));
    struct why_check check;
    why_check_open(&check, arguments);
    return why_check_close(
        &check, report_on(&(struct request){arguments, program, &check}, check.recording, &check.cases));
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
    struct request request = {arguments, input.program, NULL};
    return script_or_run_close(&input, report_on(&request, input.table, &input.cases));
}

const struct command why_command = {
    .name = "why",
    .synopsis = "[OPTION]... (SCRIPT | -- COMMAND...)",
    .summary = "find what slows the hot calls, and the cure",
    .description = "Runs COMMAND and samples its CPU time, or reads a recording. It names the hottest\n"
                   "methods, and then what is worth changing, with the largest likely gain first.\n"
                   "Each finding has its evidence and its cure. Tuned code usually has none. To end\n"
                   "a service and get the report, press Ctrl-C. A benchmark gets a report for each\n"
                   "case, from its measured iterations alone.\n"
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
                   "  cases     of a benchmark, each with these keys too: [{name, findings, calls}]\n"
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
