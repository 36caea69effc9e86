/* inlay expect: check what the compiler inlined, without steering it. */
#include <inttypes.h>
#include <string.h>

#include "cli/options/rule_options.h"
#include "cli/options/running.h"
#include "cli/recordings.h"
#include "cli/scripts.h"
#include "model/builder.h"
#include "report/expect_text.h"
#include "report/guard_text.h"

/* All that is expected. */
struct checks {
    inlay_table *file; /* of rules, or NULL */
    struct given_rules given;
    struct guard *guards;
    size_t guard_count;
    double least_hot_share; /* 0 without --hot */
};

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

/* A bare number of 1 or more could be meant either way. */
static double share_of(const struct arguments *arguments, const char *text)
{
    LOCAL_STRINGS(strings);
    const double least = 1e-6;
    char *end = NULL;
    double share = strtod(text, &end);
    bool is_decimal = end == text + strspn(text, "0123456789."), is_percentage = strcmp(end, "%") == 0;
    share /= is_percentage ? 100 : 1;
    if (!is_decimal || (*end && !is_percentage) || share < least || share >= 1)
        cli_usage_error(arguments,
                        "--hot needs a share above 0 and under 100%%, written like 5%% or 0.05, not '%s'",
                        escaped(strings, text));
    return share;
}

static void add_guard(struct checks *checks, const struct arguments *arguments,
                      const struct given_option *option, size_t place)
{
    const inlay_rule *scope = &checks->given.rules[place];
    if (scope->via || scope->depth)
        cli_usage_error(arguments, "--%s cannot narrow --%s", scope->via ? "via" : "depth", option->name);
    if (scope->has_offset || scope->guard || checks->given.lines[place].file)
        cli_usage_error(arguments, "--at cannot narrow --%s", option->name);
    struct guard guard = {GUARD_FORCED, 0, scope->root, cli_value(arguments, "callee")};
    if (guard.callee && !*guard.callee)
        cli_usage_error(arguments, "--callee needs a pattern, such as 'Cart:Total'");
    if (strcmp(option->name, "hot") == 0) {
        guard.kind = GUARD_HOT;
        guard.share = share_of(arguments, option->value);
        if (checks->least_hot_share == 0 || guard.share < checks->least_hot_share)
            checks->least_hot_share = guard.share;
    }
    checks->guards[checks->guard_count++] = guard;
}

/* Moves them out of the given rules. */
static void take_guards(struct checks *checks, const struct arguments *arguments)
{
    struct given_rules *given = &checks->given;
    size_t kept = 0;
    const struct given_option *option = arguments->options;
    checks->guards = memory_zeroed(given->count, sizeof *checks->guards);
    for (size_t i = 0; i < given->count; i++) {
        if (given->rules[i].callee) {
            given->lines[kept] = given->lines[i];
            given->rules[kept++] = given->rules[i];
            continue;
        }
        while (!cli_is_guard(option))
            option++;
        add_guard(checks, arguments, option++, i);
    }
    given->count = kept;
}

static struct checks checks_of(const struct arguments *arguments, const char *path)
{
    struct checks checks = {.given = cli_given_rules(arguments)};
    if (!path && !checks.given.count)
        cli_usage_error(
            arguments, "expect needs --inlined, --not-inlined or a file of rules, or else --forced or --hot");
    take_guards(&checks, arguments);
    if (cli_has(arguments, "callee") && !checks.guard_count)
        cli_usage_error(arguments, "--callee needs --forced or --hot");
    if (cli_has(arguments, "after") && checks.least_hot_share == 0)
        cli_usage_error(arguments, "--after needs --hot");
    checks.file = path ? load_rules(arguments, path) : NULL;
    return checks;
}

/* Those of the file come first. One whose line has no such call is reported here, and counted in `unplaced`.
 */
static inlay_table *expected_rules(const struct checks *checks, struct method_index *recording,
                                   size_t *unplaced)
{
    const struct given_rules *given = &checks->given;
    struct pattern_maker patterns = {.script = recording};
    struct rule_list rules = {0};
    inlay_error error;
    for (size_t i = 0; i < given->count; i++) {
        if (!line_rules_add(&rules, &patterns, &given->rules[i], given->lines[i], &error)) {
            expect_print_unplaced(&given->rules[i], given->lines[i], error.message);
            ++*unplaced;
        }
    }
    pattern_maker_free(&patterns);
    inlay_table *all = table_with_rules(checks->file, rules.items, rules.count, &error);
    if (!all)
        cli_die_of(&error);
    rule_list_free(&rules);
    return all;
}

static bool has_enough_samples(const struct arguments *arguments, const inlay_table *table, double share)
{
    uint64_t samples = heat_of_run(table).all, needed = guard_samples_needed(share);
    if (!samples && !arguments->program)
        say("--hot needs CPU samples, and the recording has none; make it with 'inlay record --sample'");
    else if (samples < needed)
        say("--hot %g%% needs %" PRIu64 " CPU samples to tell, and the run gave %" PRIu64
            "; run it for longer",
            100 * share, needed, samples);
    return samples >= needed;
}

static int report(const struct checks *checks, struct method_index *recording, bool quiet)
{
    size_t unplaced = 0;
    inlay_table *rules = expected_rules(checks, recording, &unplaced);
    struct notes notes = {0};
    struct expectations expectations = expectations_check(rules, recording, &notes);
    say_notes(&notes);
    bool has_reasons = expectations_print(&expectations, recording, quiet);
    size_t failed = unplaced + expectations.failed;
    for (const struct guard *guard = checks->guards; guard < checks->guards + checks->guard_count; guard++) {
        struct guard_result result = guard_check(guard, rules, recording);
        has_reasons |= guard_print(guard, &result, recording, quiet);
        failed += result.outcome != GUARD_HOLDS;
        guard_result_free(&result);
    }
    expect_print_failures(failed, unplaced + expectations.rule_count + checks->guard_count, has_reasons);
    expectations_free(&expectations);
    inlay_table_free(rules);
    return failed ? EXIT_NO : EXIT_YES;
}

/* Takes the recording over. */
static int check(const struct arguments *arguments, const struct checks *checks, inlay_table *table)
{
    bool sees_all = cli_see_nested_inlines(&table);
    struct method_index recording = {.table = table};
    bool can_tell = sees_all && (checks->least_hot_share == 0 ||
                                 has_enough_samples(arguments, table, checks->least_hot_share));
    int status = can_tell ? report(checks, &recording, cli_has(arguments, "quiet")) : EXIT_TROUBLE;
    method_index_free(&recording);
    inlay_table_free(table);
    return status;
}

static int check_file(const struct arguments *arguments, const struct checks *checks, const char *path)
{
    LOCAL_STRINGS(strings);
    inlay_table *recording = cli_load(arguments, path);
    if (!inlay_node_child(recording, INLAY_SCRIPT))
        cli_usage_error(arguments, "%s has no methods, so it is not a recording",
                        escaped(strings, cli_input_name(path)));
    return check(arguments, checks, recording);
}

static int check_program(const struct arguments *arguments, const struct checks *checks)
{
    bool saves = cli_has(arguments, "record");
    struct output output = saves ? output_named(cli_value(arguments, "record")) : (struct output){0};
    if (saves)
        output_check(&output);
    struct run run = {.request = cli_run_request(arguments, NULL)};
    run.request.options.records = true;
    run.request.options.samples = checks->least_hot_share > 0;
    if (run.request.options.samples && !run.request.host->can_be_sampled)
        cli_usage_error(arguments, "--hot needs CPU samples, and a run of %s cannot be sampled%s",
                        run.request.host->name, host_sampling_limit(run.request.host));
    run.request.options.ignores_profiles |= !saves;
    cli_run(&run);
    inlay_table *recording = cli_take_recording(&run, saves ? &output : NULL, cli_has(arguments, "quiet"));
    int status = recording ? check(arguments, checks, recording) : EXIT_TROUBLE;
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
    struct checks checks = checks_of(arguments, has_file ? arguments->operands[0] : NULL);
    int status = arguments->program ? check_program(arguments, &checks)
                                    : check_file(arguments, &checks, arguments->operands[count - 1]);
    inlay_table_free(checks.file);
    given_rules_free(&checks.given);
    free(checks.guards);
    return status;
}

static const struct option_spec options[] = {
    {"inlined", 0, "PATTERN", "every call of a matching method must be inlined"},
    {"not-inlined", 0, "PATTERN", "no call of a matching method may be inlined"},
    {"forced", 0, NULL, "every call of a method of yours that is marked to be inlined must be"},
    {"hot", 0, "SHARE", "no callee with more of the time, such as 5% or 0.05, may be left"},
    {"callee", 0, "PATTERN", "the methods that those two check, whoever wrote them"},
    {"in", 0, "ROOT-PATTERN", "only the calls in a matching root method, at any depth"},
    PATH_OPTIONS,
    {"record", 0, "OUT", "also save the recording"},
    AFTER_OPTION,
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
                   "--forced and --hot need no names, and leave out the calls that --not-inlined\n"
                   "matches. --hot samples COMMAND. It exempts a callee that is marked not to be\n"
                   "inlined, spends its time in long loops, is recursive or has no body.\n"
                   "\n"
                   "The exit status is 1 if an expectation fails, and the site and reason are\n"
                   "printed. One also fails if nothing tested it, as when its root was never\n"
                   "optimised, or if nothing tested one item of its lists. If COMMAND fails, its\n"
                   "exit status is kept.\n"
                   "\n" RULE_HELP,
    .examples = "inlay expect --inlined 'Vector:*' --in Mesh:Transform -- ${program}\n"
                "inlay expect --forced --hot 5% -- ${program}\n"
                "inlay expect inlines.yaml -- ${program}\n"
                "inlay expect --not-inlined 'Throw*' app.xml",
    .options = options,
    .max_operands = 2,
    .runs_program = true,
    .program_is_optional = true,
    .run = run_expect,
};
