/* inlay tune: search for rules that make a program faster than the compiler's own choices do. */
#include "cli/options/rule_options.h"
#include "cli/options/timing.h"
#include "cli/scripts.h"
#include "report/timing/tuning_text.h"
#include "run/scratch.h"
#include "run/signals.h"

enum { DEFAULT_SECONDS = 300 };

static void add_given_rules(struct tuning *tuning, const struct arguments *arguments,
                            const inlay_table *given)
{
    LOCAL_STRINGS(strings);
    if (inlay_node_child(given, INLAY_SCRIPT))
        cli_usage_error(arguments, "%s lists methods, and tune takes only a script of rules",
                        escaped(strings, cli_input_name(arguments->operands[0])));
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(given, i)).callee; i++)
        if (!candidates_add(&tuning->candidates, &rule))
            cli_usage_error(arguments, "tune can try at most %d rules", MAX_TUNED_RULES);
}

static bool save(const struct tuning *tuning, const struct output *output)
{
    inlay_error error;
    inlay_table *script = tuning_noted_script(tuning, &error);
    bool saved = script && output_try_save(output, script, &error);
    if (!saved)
        say_error("", &error);
    inlay_table_free(script);
    return saved;
}

/* Unconfirmed rules never replace a file, which may hold confirmed ones. */
static void keep_best_so_far(const struct tuning *tuning, struct output output)
{
    LOCAL_STRINGS(strings);
    char *beside = tuning_has_gain(tuning) ? NULL : output_path_beside(output.path, "unconfirmed");
    if (beside)
        output.path = beside;
    if (save(tuning, &output))
        say("the best rules so far are in %s, %s; give that to 'inlay try' to measure them, or to "
            "'inlay tune' to carry on",
            escaped(strings, output.path), tuning_has_gain(tuning) ? "confirmed" : "unconfirmed");
    free(beside);
}

/* With --json, the text goes to standard error. */
static int tune_and_report(const struct arguments *arguments, struct tuning *tuning,
                           const struct output *output)
{
    if (!tuning_run(tuning) || (tuning_has_gain(tuning) && cli_has(arguments, "asm") &&
                                !experiment_disassemble(&tuning->experiment, tuning->stopwatch))) {
        tuning_print_faults(stderr, tuning);
        if (tuning->result.best)
            keep_best_so_far(tuning, *output);
        return cli_report_stop(tuning->stopwatch);
    }
    bool has_gain = tuning_has_gain(tuning), is_lost = has_gain && !save(tuning, output);
    tuning_print_text(cli_has(arguments, "json") ? stderr : stdout, tuning, output->path);
    if (cli_has(arguments, "json"))
        tuning_print_json(stdout, tuning);
    return is_lost ? EXIT_TROUBLE : has_gain ? EXIT_YES : EXIT_NO;
}

static int run_tune(const struct arguments *arguments)
{
    struct output output = cli_timing_output(arguments);
    inlay_table *given = cli_script_with_rules(arguments, true);
    struct stopwatch stopwatch = cli_stopwatch(arguments, given, DEFAULT_SECONDS);
    inlay_table *baseline = stopwatch_baseline(given, &stopwatch.error);
    if (!baseline)
        cli_die_of(&stopwatch.error);
    struct tuning tuning = {.stopwatch = &stopwatch,
                            .baseline = baseline,
                            .progress = tuning_show_progress,
                            .warn_of_no_samples = tuning_warn_of_no_samples,
                            .warn_of_little_time = tuning_warn_of_little_time,
                            .will_disassemble = cli_has(arguments, "asm")};
    add_given_rules(&tuning, arguments, given);

    /* A signal between two runs stops the next one, so the search can still keep what it has. */
    signals_hold();
    int status = tune_and_report(arguments, &tuning, &output);
    cli_flush();
    scratch_remove_all();
    signals_release();

    tuning_free(&tuning);
    stopwatch_free(&stopwatch);
    inlay_table_free(baseline);
    inlay_table_free(given);
    return status;
}

static const struct option_spec options[] = {
    OUTPUT_OPTION, TIMING_OPTIONS(300), RULE_OPTIONS, RUN_OPTIONS, LENIENT_OPTION, {0},
};

const struct command tune_command = {
    .name = "tune",
    .synopsis = "[RULES] -o OUT [OPTION]... -- COMMAND...",
    .summary = "search for inlining that is faster than the compiler's own",
    .description = "Samples COMMAND, picks hot calls to force and large inlines to veto, times their\n"
                   "combinations, and confirms the best on fresh runs. It writes the rules that help\n"
                   "to OUT, by name, so that they survive a rebuild. It also gives the change to your\n"
                   "source that does the same, if there is one. Measuring works as in 'inlay try'.\n"
                   "The confirmation is part of --time; if that is short, tune says what it needs.\n"
                   "\n"
                   "A rule under which COMMAND fails, hangs or prints something else is dropped and\n"
                   "reported. The rules in the script RULES, and those of --inline and --noinline,\n"
                   "are tried along with its own. An interrupted search saves its best rules, marked\n"
                   "unconfirmed, in OUT or, if that exists, beside it; give them as RULES to go on.\n"
                   "\n"
                   "The exit status is 1 if no gain was confirmed, and nothing is written then.",
    .examples = "inlay tune -o fast.yaml -- ${program}\n"
                "inlay tune -o fast.yaml --together --metric '([0-9.]+) ns' -- ./bench.sh",
    .options = options,
    .max_operands = 1,
    .runs_program = true,
    .run = run_tune,
};
