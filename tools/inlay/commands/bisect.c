/* inlay bisect: find the inlines that make a command fail. */
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "cli/options/running.h"
#include "cli/output.h"
#include "cli/scripts.h"
#include "report/audit_text.h"
#include "report/bisect_text.h"
#include "run/signals.h"

enum { MAX_REPEATS = 1000000 };

static void refuse_to_overwrite(const struct arguments *arguments, const char *input, const char *output)
{
    LOCAL_STRINGS(strings);
    struct stat in;
    struct stat out;
    if (input && stat(input, &in) == 0 && stat(output, &out) == 0 && in.st_dev == out.st_dev &&
        in.st_ino == out.st_ino)
        cli_usage_error(arguments, "-o would replace %s with a small part of it; name another file",
                        escaped(strings, input));
}

static struct output checked_output(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    if (cli_is_standard_stream(output.path))
        cli_usage_error(arguments, "-o needs a file, which is rewritten as the search goes");
    output_check(&output);
    refuse_to_overwrite(arguments, arguments->operands[0], output.path);
    refuse_to_overwrite(arguments, cli_value(arguments, "good"), output.path);
    return output;
}

static bool blames_callees(const struct arguments *arguments)
{
    LOCAL_STRINGS(strings);
    const char *by = cli_value(arguments, "by");
    if (by && strcmp(by, "callee") != 0 && strcmp(by, "site") != 0)
        cli_usage_error(arguments, "--by takes site or callee, not '%s'", escaped(strings, by));
    return by && strcmp(by, "callee") == 0;
}

static bool save_best(void *output, const inlay_table *script, inlay_error *error)
{
    return output_try_save(output, script, error);
}

static int report_stop(const struct bisection *bisection, const char *output)
{
    LOCAL_STRINGS(strings);
    bisect_show_output(bisection);
    say_error("", &bisection->trials.error);
    if (bisection->has_saved)
        say("the smallest failing script so far is %s; bisect that to carry on", escaped(strings, output));
    if (bisection->trials.interruption)
        cli_end_by_signal(bisection->trials.interruption);
    return EXIT_TROUBLE;
}

static int search_and_report(struct bisection *bisection, const char *output)
{
    enum bisection_result result = bisection_search(bisection);
    if (result == BISECTION_STOPPED)
        return report_stop(bisection, output);
    if (result == BISECTION_NO_SEARCH) {
        bisect_explain_obstacle(bisection);
        return EXIT_NO;
    }
    bisect_print_blame(bisection, output);
    cli_flush();
    bool finished = result != BISECTION_FOUND || bisection_test_cures(bisection);
    bisect_print_cures(bisection);
    if (!finished)
        return report_stop(bisection, output);
    printf("%" PRIu64 " runs\n", bisection->trials.runs);
    return result == BISECTION_FOUND ? EXIT_YES : EXIT_NO;
}

static int run_bisect(const struct arguments *arguments)
{
    struct output output = checked_output(arguments);
    struct bisection bisection = {
        .request = {.by_callee = blames_callees(arguments),
                    .save = save_best,
                    .user = &output,
                    .trial_ended = bisect_show_trial,
                    .absent_roots_ruled_out = bisect_show_ruled_out},
        .trials.warn_of_missed_processes = audit_warn_of_missed_processes,
        .trials.repeats = cli_number(arguments, "repeat", 1, MAX_REPEATS, 1),
    };
    double timeout = cli_seconds(arguments, "timeout");
    inlay_table *tables[SIDES];
    cli_load_both(arguments, cli_value(arguments, "good"), arguments->operands[0], tables);
    bisection.request.good = tables[OLD];
    bisection.request.failing = tables[NEW];

    struct run_request *request = &bisection.trials.request;
    *request = cli_run_request(arguments, tables[NEW]);
    request->child_mode = cli_has(arguments, "verbose") ? CHILD_ECHOED : CHILD_CAPTURED;
    request->timeout = timeout;

    /* A signal between two trials stops the next one, so the search can still say what it has. */
    signals_hold();
    int status = search_and_report(&bisection, output.path);
    cli_flush();
    signals_release();

    bisection_free(&bisection);
    inlay_table_free(tables[OLD]);
    inlay_table_free(tables[NEW]);
    return status;
}

const struct command bisect_command = {
    .name = "bisect",
    .synopsis = "SCRIPT -o OUT [OPTION]... -- COMMAND [ARGUMENT]...",
    .summary = "find the inlines that make a command fail",
    .description = "Runs COMMAND under replay of parts of SCRIPT. It prints each culprit's path from\n"
                   "its root, writes the smallest script that still fails to OUT, and then tests\n"
                   "whether vetoing only the culprit cures the whole script. OUT always holds the\n"
                   "best result so far.\n\n"
                   "COMMAND exits with 0 if it passes, 125 if it cannot tell, and 1 to 127 if it\n"
                   "fails. A timeout or death by a signal is a failure, also as a shell reports it;\n"
                   "any other status stops the search. So does trouble of inlay's own, and a run in\n"
                   "which no compiler took part.\n\n"
                   "Every run gets the same standard input. A trial that passes before its suspects\n"
                   "have been optimised is no evidence: it is run up to 3 times, and then skipped.\n\n"
                   "The exit status is 0 if the culprits were found. It is 1 if the full script\n"
                   "passes, the baseline fails, or skipped trials hide a culprit.",
    .examples = "inlay bisect app.xml -o culprit.yaml -- ${program}\n"
                "inlay bisect slow.xml --good fast.xml -o culprit.xml --timeout 2.5 -- ./bench.sh",
    .options =
        (const struct option_spec[]){
            OUTPUT_OPTION,
            {"good", 0, "SCRIPT", "a passing script of the same build: suspect only what differs"},
            {"by", 0, "site|callee", "blame one call (the default), or every call of a method"},
            {"timeout", 0, "SECONDS", "stop a run that takes longer, and count it as a failure"},
            {"repeat", 0, "N", "for flaky failures: a trial passes only if N runs do"},
            RUN_OPTIONS,
            {"verbose", 'v', NULL, "show the command's output"},
            LENIENT_OPTION,
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .runs_program = true,
    .run = run_bisect,
};
