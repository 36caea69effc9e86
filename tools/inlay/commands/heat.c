/* inlay heat: say where the time went, inside inlined code too. */
#include "report/heat/heat.h"
#include "cli/filter_options.h"
#include "cli/script_or_run.h"
#include "hosts/hosts.h"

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
    else if (input->has_run)
        say("no CPU samples were taken; let the program run for longer");
    else
        say("the script has no CPU samples; run 'inlay heat -- COMMAND', or record with 'inlay record "
            "--sample'");
}

static void print_json(const struct heat_report *report)
{
    struct json json = {.out = stdout, .spread_depth = 2};
    json_begin_object(&json, NULL);
    heat_add_members(&json, report);
    json_end_object(&json);
}

static int print_report(const struct arguments *arguments, const struct script_or_run *input,
                        const struct hot_methods *hot)
{
    LOCAL_STRINGS(strings);
    struct heat_report report = {hot, top_of(arguments), spell_input(strings, arguments, input),
                                 cli_has(arguments, "asm"), cli_has_filter(arguments)};
    if (cli_has(arguments, "json"))
        print_json(&report);
    if (hot->stacks.tree.all.nanoseconds == 0) {
        explain_no_samples(arguments, input);
        return EXIT_NO;
    }
    bool has_any = cli_has(arguments, "json")     ? true
                   : cli_has(arguments, "folded") ? heat_print_folded(&report)
                   : hot->picks_methods           ? heat_print_methods(&report)
                                                  : heat_print_summary(&report);
    if (has_any || !cli_has_filter(arguments))
        return EXIT_YES;
    cli_flush();
    say("no sample fell in a method that passes the filters");
    return EXIT_NO;
}

static int report_on(const struct arguments *arguments, const struct script_or_run *input,
                     const struct filter *filter)
{
    struct method_index script = {.table = input->table};
    struct hot_methods hot;
    struct notes notes = {0};
    bool matched = hot_methods_find(&hot, &script, filter, &notes);
    say_notes(&notes);
    int status = matched ? print_report(arguments, input, &hot) : EXIT_NO;
    hot_methods_free(&hot);
    method_index_free(&script);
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
    int status = input.table ? report_on(arguments, &input, &filter) : EXIT_TROUBLE;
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
        "and get the report, press Ctrl-C.\n"
        "\n"
        "With --json or --folded, the program's own output goes to standard error. The\n"
        "JSON is one object with these keys, among others:\n"
        "\n"
        "  kinds    the share of each kind of time, from 0 to 1\n"
        "  methods  the hottest first: [{name, own, total, inlined, shared, lines}]\n"
        "  shared   the time that cannot be given to one method: [{own, candidates}]\n"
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
