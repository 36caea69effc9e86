/* inlay heat: say where the time went, inside inlined code too. */
#include "report/heat/heat.h"
#include "cli/options/filter_options.h"
#include "cli/options/script_or_run.h"
#include "hosts/hosts.h"
#include "model/cases.h"

enum { METHODS_ON_A_SCREEN = 10, METHODS_IN_DETAIL = 3 };

static void check_options(const struct arguments *arguments)
{
    if (cli_has(arguments, "json") + cli_has(arguments, "folded") + cli_has(arguments, "asm") > 1)
        cli_usage_error(arguments, "give only one of --json, --folded and --asm");
    if (cli_has(arguments, "asm") && !cli_has(arguments, "method"))
        cli_usage_error(arguments, "--asm needs --method PATTERN");
    if (cli_has(arguments, "top") && cli_has(arguments, "folded"))
        cli_usage_error(arguments, "--top does not apply to --folded");
}

static size_t top_of(const struct arguments *arguments)
{
    size_t usual = cli_has(arguments, "method") ? METHODS_IN_DETAIL : METHODS_ON_A_SCREEN;
    return (size_t)cli_number(arguments, "top", 1, UINT32_MAX,
                              cli_has(arguments, "json") ? UINT32_MAX : usual);
}

/* Reading a recording again is quicker than running the program again, and gives the same figures. */
static const char *spell_input(struct strings *strings, const struct arguments *arguments,
                               const struct script_or_run *input)
{
    const char *path = arguments->program ? cli_value(arguments, "record") : arguments->operands[0];
    const char *since = cli_value(arguments, "since");
    if (!path)
        return input->program;
    return strings_format(strings, "%s%s%s",
                          cli_is_standard_stream(path) ? "SCRIPT" : shell_word(strings, path),
                          since ? " --since " : "", since ? shell_word(strings, since) : "");
}

static void explain_no_samples(const struct arguments *arguments, const struct script_or_run *input)
{
    const struct host *host = host_of_script(input->table);
    if (!host->can_be_sampled)
        say("the script has no CPU samples, and inlay cannot take any under %s%s; 'inlay why' ranks its "
            "calls without them",
            host->name, host_sampling_limit(host));
    else if (cli_has(arguments, "since"))
        say("no CPU samples were taken between the two snapshots");
    else if (input->cases.count)
        say("no CPU sample fell in the benchmark's measured iterations; give it a longer job");
    else if (input->has_run)
        say("no CPU samples were taken; let the program run for longer");
    else
        say("the script has no CPU samples; run 'inlay heat -- COMMAND', or record with 'inlay record "
            "--sample'");
}

/* One recording, or one of its cases. */
struct examined {
    struct method_index script;
    struct hot_methods hot;
    bool has_match; /* the filters' patterns match something in it */
    struct heat_report report;
    struct strings texts;
};

struct request {
    const struct arguments *arguments;
    const struct script_or_run *input;
    const struct filter *filter;
};

static void examine(struct examined *it, const struct request *request, const inlay_table *table,
                    struct notes *notes)
{
    const struct arguments *arguments = request->arguments;
    *it = (struct examined){.script = {.table = table}};
    it->has_match = hot_methods_find(&it->hot, &it->script, request->filter, notes);
    const char *input = spell_input(&it->texts, arguments, request->input),
               *name = case_name_of_extract(table);
    if (name)
        input = strings_format(&it->texts, "--case %s %s", shell_word(&it->texts, name), input);
    it->report = (struct heat_report){&it->hot, top_of(arguments), input, cli_has(arguments, "asm"),
                                      cli_has_filter(arguments)};
}

static void examined_free(struct examined *it)
{
    hot_methods_free(&it->hot);
    method_index_free(&it->script);
    strings_free(&it->texts);
}

/* Returns false if there was nothing to print. */
static bool print_text(const struct arguments *arguments, const struct examined *it)
{
    if (!it->has_match || it->hot.stacks.tree.all.nanoseconds == 0)
        return false;
    return cli_has(arguments, "folded") ? heat_print_folded(&it->report)
           : it->hot.picks_methods      ? heat_print_methods(&it->report)
                                        : heat_print_summary(&it->report);
}

static bool print_case(const struct arguments *arguments, const struct examined *it, bool is_first)
{
    if (cli_has(arguments, "folded"))
        return print_text(arguments, it);
    cli_print_case_heading(it->script.table, is_first && !arguments->program);
    if (print_text(arguments, it))
        return true;
    if (it->has_match && it->hot.stacks.tree.all.nanoseconds == 0)
        puts("No CPU sample fell in its measured iterations.");
    else if (cli_has_filter(arguments))
        puts("No sample fell in a method that passes the filters.");
    return false;
}

static void add_case(struct json *json, const struct examined *it)
{
    json_begin_object(json, NULL);
    json_text(json, "name", case_name_of_extract(it->script.table));
    heat_add_members(json, &it->report);
    json_end_object(json);
}

/* As text, or into an open array if `json` is not NULL. Returns false if no case had anything to print. */
static bool print_cases(const struct request *request, struct json *json)
{
    const struct chosen_cases *cases = &request->input->cases;
    bool has_any = false;
    for (size_t i = 0; i < cases->count; i++) {
        struct examined it;
        struct notes unsaid = {0};
        examine(&it, request, cases->tables[i], &unsaid);
        if (!json)
            has_any |= print_case(request->arguments, &it, i == 0);
        else if (it.has_match)
            add_case(json, &it);
        strings_free(&unsaid.lines);
        examined_free(&it);
    }
    return has_any;
}

static void print_json(const struct request *request, const struct examined *whole)
{
    struct json json = {.out = stdout, .spread_depth = 2};
    json_begin_object(&json, NULL);
    heat_add_members(&json, &whole->report);
    json_begin_array(&json, "cases");
    print_cases(request, &json);
    json_end_array(&json);
    json_end_object(&json);
}

static int print_report(const struct request *request, const struct examined *whole)
{
    const struct arguments *arguments = request->arguments;
    if (cli_has(arguments, "json"))
        print_json(request, whole);
    if (whole->hot.stacks.tree.all.nanoseconds == 0) {
        explain_no_samples(arguments, request->input);
        return EXIT_NO;
    }
    bool has_any = cli_has(arguments, "json")    ? true
                   : request->input->cases.count ? print_cases(request, NULL)
                                                 : print_text(arguments, whole);
    if (has_any || !cli_has_filter(arguments))
        return EXIT_YES;
    cli_flush();
    say("no sample fell in a method that passes the filters");
    return EXIT_NO;
}

static int report_on(const struct request *request)
{
    struct examined whole;
    struct notes notes = {0};
    examine(&whole, request, request->input->table, &notes);
    say_notes(&notes);
    int status = whole.has_match ? print_report(request, &whole) : EXIT_NO;
    examined_free(&whole);
    return status;
}

static int run_heat(const struct arguments *arguments)
{
    /* Whatever can be wrong with the arguments is found before a program is run. */
    check_options(arguments);
    top_of(arguments);
    struct filter filter = cli_filter(arguments);
    struct script_or_run input;
    script_or_run_open(&input, arguments, cli_has(arguments, "json") || cli_has(arguments, "folded"));
    int status = input.table ? report_on(&(struct request){arguments, &input, &filter}) : EXIT_TROUBLE;
    cli_filter_free(&filter);
    return script_or_run_close(&input, status);
}

const struct command heat_command = {
    .name = "heat",
    .synopsis = "[OPTION]... (SCRIPT | -- COMMAND...)",
    .summary = "show where the CPU time went, inside inlined code too",
    .description =
        "Runs COMMAND and samples its CPU time, or reads a recording that was made with\n"
        "'record --sample'. It shows the time by kind, and then the hottest methods,\n"
        "inlined or not. A method's own time is in its own code, and its total includes\n"
        "all that it inlines and calls. Every share is of the whole run. To end a service\n"
        "and get the report, press Ctrl-C. A benchmark gets a report for each case, from\n"
        "its measured iterations alone.\n"
        "\n"
        "With --json or --folded, the program's own output goes to standard error. The\n"
        "JSON is one object with these keys, among others:\n"
        "\n"
        "  kinds    the share of each kind of time, from 0 to 1\n"
        "  methods  the hottest first: [{name, own, total, inlined, shared, lines}]\n"
        "  shared   the time that cannot be given to one method: [{own, candidates}]\n"
        "  cases    of a benchmark, each with these keys too: [{name, kinds, methods}]\n"
        "\n" FILTER_HELP "If a pattern matches nothing, or there are no samples, the exit status is 1.",
    .examples = "inlay heat --record app.xml -- ${program}\n"
                "inlay heat app.xml --method Cart:Total --asm\n"
                "inlay heat app.xml --folded | flamegraph.pl >app.svg\n"
                "inlay heat late.xml --since early.xml",
    .options =
        (const struct option_spec[]){
            {"method", 0, "PATTERN", "show the matching methods by line, by inline and by caller"},
            {"asm", 0, NULL, "with --method, add their machine code"},
            {"top", 0, "N", "list N methods (default 10; with --method 3, and with --json all)"},
            {"folded", 0, NULL, "print the stacks for a flame graph, in microseconds"},
            {"json", 0, NULL, "print JSON"},
            {"assembly", 0, "NAME", "only the methods of this assembly"},
            {"final", 0, NULL, "only the time in optimised code, and in its stubs and helpers"},
            {"callee", 0, "PATTERN", "only the matching methods, or with --method their calls"},
            {"reason", 0, "TEXT", "the same for the callees of calls whose reason contains TEXT"},
            {"failed", 0, NULL, "the same for the callees of calls that were not inlined"},
            {"depth", 0, "N", "count inlines more than N deep as part of their parents"},
            SCRIPT_OR_RUN_OPTIONS,
            {0},
        },
    .max_operands = 1,
    .runs_program = true,
    .program_is_optional = true,
    .run = run_heat,
};
