/* inlay try: measure whether a change to the compiler's inlining makes a program faster. */
#include "cli/rule_options.h"
#include "cli/scripts.h"
#include "cli/timing.h"
#include "report/audit_text.h"
#include "report/speed_text.h"
#include "run/signals.h"

enum { DEFAULT_SECONDS = 60 };

static void show_audit(const struct run *run)
{
    if (!run->audit.listed_methods)
        audit_print_counts(run, run->request.script, true);
    struct replay_verdict verdict = replay_judge(run, run->request.script);
    audit_warn_of_misses(&verdict, &run->audit, run->request.script, false);
}

static void print_json(struct experiment *experiment, const struct stopwatch *stopwatch,
                       const struct comparison *comparison)
{
    struct json json = {.out = stdout, .spread_depth = 2};
    json_begin_object(&json, NULL);
    speed_json_changes(&json, experiment);
    speed_json_comparison(&json, stopwatch, comparison);
    json_end_object(&json);
}

/* With --json, the text goes to standard error. */
static bool measure(const struct arguments *arguments, struct experiment *experiment,
                    struct stopwatch *stopwatch, struct comparison *comparison)
{
    FILE *out = cli_has(arguments, "json") ? stderr : stdout;
    if (!experiment_find_changes(experiment, stopwatch, show_audit))
        return false;
    speed_print_changes(out, experiment);
    cli_flush();
    if (experiment->changes.calls && cli_has(arguments, "asm")) {
        if (!experiment_disassemble(experiment, stopwatch))
            return false;
        speed_print_listings(out, experiment);
    }
    if (!experiment_is_worth_timing(experiment))
        return true;
    fputc('\n', out);
    cli_flush();
    if (!comparison_make(comparison, stopwatch, experiment->scripts))
        return false;
    if (comparison->output_mismatch)
        say("with the change, the command %s%s", comparison->output_mismatch,
            cli_has(arguments, "output") ? ", so nothing is saved" : "");
    speed_print_comparison(out, stopwatch, comparison);
    speed_print_advice(out, stopwatch, comparison);
    if (comparison_verdict(comparison) == SPEED_FASTER && !cli_has(arguments, "output"))
        fputs("To keep it, save it with -o OUT, and run: inlay replay OUT -- COMMAND\n", out);
    return true;
}

static int run_try(const struct arguments *arguments)
{
    if (!arguments->operand_count && !cli_has(arguments, "inline") && !cli_has(arguments, "noinline"))
        cli_usage_error(arguments, "try needs a script, --inline or --noinline");
    struct output output = cli_has(arguments, "output") ? cli_timing_output(arguments) : (struct output){0};
    inlay_table *script = cli_script_with_rules(arguments, true);
    struct stopwatch stopwatch = cli_stopwatch(arguments, script, DEFAULT_SECONDS);
    inlay_table *baseline = stopwatch_baseline(script, &stopwatch.error);
    if (!baseline)
        cli_die_of(&stopwatch.error);

    struct experiment experiment = {.scripts = {baseline, script}};
    struct comparison comparison = {.speedup = speedup_of(NULL, 0)};
    signals_hold();
    bool finished = measure(arguments, &experiment, &stopwatch, &comparison);
    int status = !finished                             ? cli_report_stop(&stopwatch)
                 : comparison.output == OUTPUT_DIFFERS ? EXIT_NO
                                                       : EXIT_YES;
    signals_release();
    if (finished && cli_has(arguments, "json"))
        print_json(&experiment, &stopwatch, &comparison);
    if (status == EXIT_YES && output.path)
        output_save(&output, script);

    comparison_free(&comparison);
    experiment_free(&experiment);
    stopwatch_free(&stopwatch);
    inlay_table_free(baseline);
    inlay_table_free(script);
    return status;
}

static const struct option_spec options[] = {
    RULE_OPTIONS, TIMING_OPTIONS(60), OUTPUT_OPTION, RUN_OPTIONS, LENIENT_OPTION, {0},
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
                   "CPU time is that of COMMAND and the processes it waits for. The bytes allocated\n"
                   "are always reported, and --metric alloc compares them. With --metric REGEX,\n"
                   "the value is the first group of the last match in COMMAND's standard output, or\n"
                   "else in its standard error. REGEX is a POSIX extended expression, in which \\d is\n"
                   "a digit. --together suits a program that can run twice at once and does its work\n"
                   "on one thread.\n"
                   "\n"
                   "The exit status is 0 for any verdict. It is 1, and nothing is saved, if the\n"
                   "change makes COMMAND print another result; measurements, and whatever varies\n"
                   "by itself, are not compared. It is 2 if a run fails, hangs or lacks the metric.\n"
                   "\n" RULE_HELP,
    .examples = "inlay try --inline 'Cart:Total' -- ${program}\n"
                "inlay try --noinline 'Log:Write' --together --asm -- ${program}\n"
                "inlay try rules.yaml --metric '([0-9.]+) ms' --time 120 -- ./bench.sh",
    .options = options,
    .max_operands = 1,
    .runs_program = true,
    .run = run_try,
};
