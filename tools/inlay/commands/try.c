/* inlay try: measure whether a change to the compiler's inlining, or to the source, makes a program faster.
 */
#include "cli/options/rule_options.h"
#include "cli/options/timing.h"
#include "cli/scripts.h"
#include "commands/try_sides.h"
#include "report/audit_text.h"
#include "report/timing/size_text.h"
#include "report/timing/speed_text.h"
#include "run/scratch.h"
#include "run/signals.h"
#include "search/timing/builds.h"

enum { DEFAULT_SECONDS = 60 };

struct attempt {
    const struct arguments *arguments;
    FILE *out; /* for the text, which with --json goes to standard error */
    struct try_sides sides;
    struct stopwatch stopwatch;
    struct experiment experiment;
    struct comparison comparison;
};

static void show_audit(const struct run *run)
{
    if (!run->audit.listed_methods)
        audit_print_counts(run, run->request.script, true);
    struct replay_verdict verdict = replay_judge(run, run->request.script);
    audit_warn_of_misses(&verdict, &run->audit, run->request.script, false);
}

static void print_json(struct attempt *attempt)
{
    struct json json = {.out = stdout, .spread_depth = 2};
    json_begin_object(&json, NULL);
    speed_json_changes(&json, &attempt->experiment);
    if (attempt->sides.builds)
        size_json_files(&json, &attempt->sides.files);
    speed_json_comparison(&json, &attempt->stopwatch, &attempt->comparison);
    json_end_object(&json);
}

static bool show_changes(struct attempt *attempt)
{
    struct experiment *experiment = &attempt->experiment;
    struct try_sides *sides = &attempt->sides;
    void (*audit)(const struct run *) = sides->has_rules ? show_audit : NULL;
    if (!(sides->builds ? builds_make(experiment, &attempt->stopwatch, &sides->files, audit)
                        : experiment_find_changes(experiment, &attempt->stopwatch, audit)))
        return false;
    speed_print_changes(attempt->out, experiment);
    if (sides->builds && experiment_is_worth_timing(experiment))
        size_print_files(attempt->out, &sides->files);
    cli_flush();
    if (experiment->changes.calls && cli_has(attempt->arguments, "asm")) {
        if (!experiment_disassemble(experiment, &attempt->stopwatch))
            return false;
        speed_print_listings(attempt->out, experiment);
    }
    return true;
}

static bool show_times(struct attempt *attempt)
{
    struct comparison *comparison = &attempt->comparison;
    bool saves = cli_has(attempt->arguments, "output");
    fputc('\n', attempt->out);
    cli_flush();
    if (!comparison_make(comparison, &attempt->stopwatch, attempt->experiment.scripts))
        return false;
    if (comparison->output_mismatch)
        say("%s command %s%s", attempt->stopwatch.rivals.old_program ? "the new" : "with the change, the",
            comparison->output_mismatch, saves ? ", so nothing is saved" : "");
    speed_print_comparison(attempt->out, &attempt->stopwatch, comparison);
    speed_print_advice(attempt->out, &attempt->stopwatch, comparison);
    if (comparison_verdict(comparison) == SPEED_FASTER && !saves && attempt->sides.has_rules)
        fputs("To keep it, save it with -o OUT, and run: inlay replay OUT -- COMMAND\n", attempt->out);
    return true;
}

static bool measure(struct attempt *attempt)
{
    struct try_sides *sides = &attempt->sides;
    if (sides->builds && !sides->timed_program)
        say("a run of %s cannot be timed, so only sizes are compared; --run times the program that it builds",
            attempt->stopwatch.request.host->name);
    if (!show_changes(attempt))
        return false;
    if (!experiment_is_worth_timing(&attempt->experiment))
        return true;
    if (!sides->builds)
        return show_times(attempt);
    if (!sides->files.count || !sides->timed_program)
        return true;
    return builds_prepare_timing(&attempt->experiment, &attempt->stopwatch, &sides->files,
                                 sides->timed_program) &&
           show_times(attempt);
}

/* A build that a user takes for the usual one must not hold the change. */
static bool leave_baseline_in_place(struct attempt *attempt)
{
    struct built_files *files = &attempt->sides.files;
    inlay_error error;
    if (!attempt->sides.builds || !attempt->experiment.recordings[NEW] || attempt->sides.old_program)
        return true;
    if (!attempt->experiment.recordings[OLD])
        say("warning: files that were built with the change are still in place; build them all again");
    else if (files->in_place == NEW && !built_files_put_back(files, OLD, &error))
        return say_error("a program that was built with the change is still in place: ", &error), false;
    return true;
}

static int run_try(const struct arguments *arguments)
{
    struct attempt attempt = {.arguments = arguments,
                              .out = cli_has(arguments, "json") ? stderr : stdout,
                              .comparison = {.speedup = speedup_of(NULL, 0)}};
    try_sides_read(&attempt.sides, arguments);
    struct output output = cli_has(arguments, "output") ? cli_timing_output(arguments) : (struct output){0};
    inlay_table *script = cli_script_with_rules(arguments, true);
    attempt.stopwatch = cli_stopwatch_for_any_host(arguments, script, DEFAULT_SECONDS);
    inlay_table *baseline = stopwatch_baseline(script, &attempt.stopwatch.error);
    if (!baseline)
        cli_die_of(&attempt.stopwatch.error);
    try_sides_apply(&attempt.sides, arguments, &attempt.stopwatch, baseline);
    attempt.experiment = (struct experiment){.scripts = {baseline, script}};

    signals_hold();
    bool finished = measure(&attempt), is_tidy = leave_baseline_in_place(&attempt);
    int status = !finished                                     ? cli_report_stop(&attempt.stopwatch)
                 : !is_tidy                                    ? EXIT_TROUBLE
                 : attempt.comparison.output == OUTPUT_DIFFERS ? EXIT_NO
                                                               : EXIT_YES;
    scratch_remove_all();
    signals_release();
    if (finished && cli_has(arguments, "json"))
        print_json(&attempt);
    if (status == EXIT_YES && output.path)
        output_save(&output, script);

    comparison_free(&attempt.comparison);
    experiment_free(&attempt.experiment);
    stopwatch_free(&attempt.stopwatch);
    try_sides_free(&attempt.sides);
    inlay_table_free(baseline);
    inlay_table_free(script);
    return status;
}

static const struct option_spec options[] = {
    RULE_OPTIONS, SIDE_OPTIONS, TIMING_OPTIONS(60), OUTPUT_OPTION, RUN_OPTIONS, LENIENT_OPTION, {0},
};

const struct command try_command = {
    .name = "try",
    .synopsis = "[SCRIPT] [OPTION]... -- COMMAND...",
    .summary = "measure whether a change to inlining makes a program faster",
    .description = "Compares the compiler's choices with SCRIPT and the rules. It first says which\n"
                   "decisions really changed. If any did, it times COMMAND both ways, in pairs and in\n"
                   "random order, until the interval is tight or --runs or --time is spent. The\n"
                   "answer is a speed-up with a 95% interval, and faster, slower or unclear. -o saves\n"
                   "what was tried, for replay. Every run gets the same standard input.\n"
                   "\n"
                   "With --against, it compares two commands in the same way, such as the builds\n"
                   "before and after an edit, or two runtimes. Any rules steer only COMMAND.\n"
                   "\n"
                   "If the compiler works ahead of time, COMMAND is the build. Each side is built\n"
                   "once, and the code sizes of what it wrote are compared. --run times the programs\n"
                   "too. For a compiler that runs its own code, --metric without --run times COMMAND.\n"
                   "\n"
                   "CPU time is that of COMMAND and the processes it waits for. The bytes allocated\n"
                   "are always reported, and --metric alloc compares them. With --metric REGEX,\n"
                   "the value is the first group of the last match in COMMAND's standard output, or\n"
                   "else in its standard error. REGEX is a POSIX extended expression, in which \\d is\n"
                   "a digit. --together suits a program that can run twice at once and does its work\n"
                   "on one thread.\n"
                   "\n"
                   "If COMMAND runs a benchmark harness, the default metric and alloc are the\n"
                   "harness's own figures, and each case gets a verdict. The whole is mixed if one\n"
                   "case is faster and another slower. The benchmark is built only once.\n"
                   "\n"
                   "The exit status is 0 for any verdict. It is 1, and nothing is saved, if the\n"
                   "change makes COMMAND print another result; measurements, and whatever varies\n"
                   "by itself, are not compared. It is 2 if a run fails, hangs or lacks the metric.\n"
                   "\n" RULE_HELP,
    .examples = "inlay try --inline 'Cart:Total' -- ${program}\n"
                "inlay try --noinline 'Log:Write' --together --asm -- ${program}\n"
                "inlay try --against 'cd old && ${program}' -- ${program}\n"
                "inlay try rules.yaml --metric '([0-9.]+) ms' --time 120 -- ./bench.sh",
    .options = options,
    .max_operands = 1,
    .runs_program = true,
    .run = run_try,
};
