#include "cli/options/timing.h"

#include <math.h>

#include "base/clock.h"
#include "cli/scripts.h"
#include "report/audit_text.h"
#include "report/timing/speed_text.h"

enum { MAX_PAIRS = 1000000 };

static struct metric metric_of(const struct arguments *arguments)
{
    const char *text = cli_value(arguments, "metric");
    struct metric metric;
    inlay_error error;
    if (!metric_parse(&metric, text ? text : "cpu", &error))
        cli_usage_error(arguments, "--metric: %s", error.message);
    metric.higher_is_better = cli_has(arguments, "higher-is-better");
    if (metric.higher_is_better && metric.kind != METRIC_PRINTED)
        cli_usage_error(arguments, "--higher-is-better needs --metric REGEX");
    if (metric.kind == METRIC_WALL && cli_has(arguments, "together"))
        cli_usage_error(arguments,
                        "with --together, each side's wall time includes the other's; use CPU time");
    return metric;
}

static struct effort limit_of(const struct arguments *arguments, double default_seconds)
{
    struct effort limit = {(double)cli_number(arguments, "runs", 1, MAX_PAIRS, MAX_PAIRS),
                           cli_has(arguments, "runs") ? INFINITY : default_seconds};
    if (cli_has(arguments, "time"))
        limit.seconds = cli_seconds(arguments, "time");
    return limit;
}

static void warn(const char *text)
{
    say("warning: %s", text);
}

struct stopwatch cli_stopwatch_for_any_host(const struct arguments *arguments, const inlay_table *script,
                                            double default_seconds)
{
    struct stopwatch stopwatch = {
        .limit = limit_of(arguments, default_seconds),
        .together = cli_has(arguments, "together"),
        .seed = (uint64_t)(clock_seconds() * 1e9),
        .progress = speed_show_progress,
        .end_progress = progress_erase,
        .warn_of_missed_processes = audit_warn_of_missed_processes,
    };
    double timeout = cli_seconds(arguments, "timeout");
    stopwatch.metric = metric_of(arguments);
    stopwatch.request = cli_run_request(arguments, script);
    stopwatch.harness = (struct harness){
        .is_wanted = !cli_has(arguments, "metric") || stopwatch.metric.kind == METRIC_ALLOCATION,
        .is_of_bytes = stopwatch.metric.kind == METRIC_ALLOCATION,
        .read = stopwatch.request.host->read_benchmark,
        .warn = warn,
    };
    if (stopwatch.metric.kind == METRIC_ALLOCATION && !stopwatch.request.host->count_allocation)
        cli_usage_error(arguments, "--metric: %s does not count the bytes allocated",
                        stopwatch.request.host->name);
    stopwatch.request.child_mode = CHILD_CAPTURED;
    stopwatch.request.timeout = timeout;
    return stopwatch;
}

struct stopwatch cli_stopwatch(const struct arguments *arguments, const inlay_table *script,
                               double default_seconds)
{
    struct stopwatch stopwatch = cli_stopwatch_for_any_host(arguments, script, default_seconds);
    if (!stopwatch.request.host->can_be_timed)
        cli_usage_error(arguments,
                        "a run of %s cannot be timed; 'inlay try --run' times the program that it builds",
                        stopwatch.request.host->name);
    return stopwatch;
}

struct output cli_timing_output(const struct arguments *arguments)
{
    struct output output = output_of(arguments);
    if (cli_is_standard_stream(output.path))
        cli_usage_error(arguments, "-o needs a file, since the report goes to standard output");
    output_check(&output);
    return output;
}

int cli_report_stop(const struct stopwatch *stopwatch)
{
    bool has_output = stopwatch->program_failed && stopwatch->output_tail;
    say("%s%s", stopwatch->error.message, has_output ? "; its output ends:" : "");
    if (has_output)
        fputs(stopwatch->output_tail, stderr);
    if (stopwatch->program_failed && stopwatch->together)
        say("with --together, the program must be able to run twice at once");
    if (stopwatch->interruption) {
        cli_flush();
        cli_end_by_signal(stopwatch->interruption);
    }
    return EXIT_TROUBLE;
}
