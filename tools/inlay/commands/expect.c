/* inlay expect: check what the compiler inlined, without steering it. */
#include "cli/recordings.h"
#include "cli/rule_options.h"
#include "cli/running.h"
#include "cli/scripts.h"
#include "model/builder.h"
#include "report/expect_text.h"

static inlay_table *load_rules(const struct arguments *arguments, const char *path)
{
    LOCAL_STRINGS(strings);
    inlay_table *file = cli_load(arguments, path);
    if (!inlay_table_sizes(file).rules)
        cli_usage_error(arguments, "%s has no rules, and only rules are expectations",
                        escaped(strings, cli_input_name(path)));
    if (inlay_node_child(file, INLAY_SCRIPT))
        cli_usage_error(arguments,
                        "%s has methods, which would not be checked; write them as rules, or take them out",
                        escaped(strings, cli_input_name(path)));
    return file;
}

/* The rules of the file, if there is one, and then those of the options. */
static inlay_table *expected_rules(const struct arguments *arguments, const char *path)
{
    size_t count = 0;
    inlay_rule *rules = cli_rules(arguments, &count);
    if (!path && !count)
        cli_usage_error(arguments, "expect needs --inlined, --not-inlined or a file of rules");
    inlay_table *file = path ? load_rules(arguments, path) : NULL;
    inlay_error error;
    inlay_table *all = table_with_rules(file, rules, count, &error);
    if (!all)
        cli_die_of(&error);
    inlay_table_free(file);
    free(rules);
    return all;
}

/* Takes the recording over. */
static int check(const struct arguments *arguments, const inlay_table *rules, inlay_table *table)
{
    struct method_index recording = {.table = table};
    struct notes notes = {0};
    struct expectations expectations = expectations_check(rules, &recording, &notes);
    say_notes(&notes);
    expectations_print(&expectations, &recording, cli_has(arguments, "quiet"));
    int status = expectations.failed ? EXIT_NO : EXIT_YES;
    expectations_free(&expectations);
    method_index_free(&recording);
    inlay_table_free(table);
    return status;
}

static int check_file(const struct arguments *arguments, const inlay_table *rules, const char *path)
{
    LOCAL_STRINGS(strings);
    inlay_table *recording = cli_load(arguments, path);
    if (!inlay_node_child(recording, INLAY_SCRIPT))
        cli_usage_error(arguments, "%s has no methods, so it is not a recording",
                        escaped(strings, cli_input_name(path)));
    return check(arguments, rules, recording);
}

static int check_program(const struct arguments *arguments, const inlay_table *rules)
{
    bool saves = cli_has(arguments, "record");
    struct output output = saves ? output_named(cli_value(arguments, "record")) : (struct output){0};
    if (saves)
        output_check(&output);
    struct run run = {.request = cli_run_request(arguments, NULL)};
    run.request.options.records = true;
    run.request.options.ignores_profiles |= !saves;
    cli_run(&run);
    inlay_table *recording = cli_take_recording(&run, saves ? &output : NULL, cli_has(arguments, "quiet"));
    int status = recording ? check(arguments, rules, recording) : EXIT_TROUBLE;
    /* A signal that ended the program ends the command too, with no chance to flush. */
    fflush(stdout);
    return cli_finish_run(&run, status);
}

static int run_expect(const struct arguments *arguments)
{
    size_t count = arguments->operand_count;
    if (arguments->program ? count > 1 : count == 0)
        cli_usage_error(arguments, "expect needs either a recording or a program to run, after '--'");
    cli_reject_run_options(arguments);
    bool has_file = count == (arguments->program ? 1 : 2);
    inlay_table *rules = expected_rules(arguments, has_file ? arguments->operands[0] : NULL);
    int status = arguments->program ? check_program(arguments, rules)
                                    : check_file(arguments, rules, arguments->operands[count - 1]);
    inlay_table_free(rules);
    return status;
}

static const struct option_spec options[] = {
    {"inlined", 0, "PATTERN", "every call of a matching method must be inlined"},
    {"not-inlined", 0, "PATTERN", "no call of a matching method may be inlined"},
    {"in", 0, "ROOT-PATTERN", "only the calls in a matching root method, at any depth"},
    {"at", 0, "OFFSET", "only at this offset in the caller, which an edit can move"},
    {"record", 0, "OUT", "also save the recording"},
    RUN_OPTIONS,
    {"quiet", 'q', NULL, "print only failures, warnings and errors"},
    LENIENT_OPTION,
    {0},
};

const struct command expect_command = {
    .name = "expect",
    .synopsis = "[RULES] [OPTION]... {RECORDING | -- COMMAND...}",
    .summary = "check that calls are inlined, or are not, as a test for CI",
    .description = "Runs COMMAND, or reads RECORDING, and checks the last optimised compilation of\n"
                   "each method. It only observes, so calls are decided as without inlay. Names\n"
                   "are matched, so the expectations survive a rebuild. RULES is a script with\n"
                   "only rules, which are expectations too, before those of the options.\n"
                   "\n"
                   "The exit status is 1 if an expectation fails, and the site and reason are\n"
                   "printed. One also fails if nothing tested it, as when its root was never\n"
                   "optimised, or if nothing tested one item of its lists. If COMMAND fails, its\n"
                   "exit status is kept.\n"
                   "\n" RULE_HELP,
    .examples = "inlay expect --inlined 'Vector:*' --in Mesh:Transform -- ${program}\n"
                "inlay expect inlines.yaml -- ${program}\n"
                "inlay expect --not-inlined 'Throw*' app.xml",
    .options = options,
    .max_operands = 2,
    .runs_program = true,
    .program_is_optional = true,
    .run = run_expect,
};
