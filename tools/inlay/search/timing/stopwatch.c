#include "search/timing/stopwatch.h"

#include <math.h>
#include <string.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "model/builder.h"
#include "run/recording.h"

/* A run counts as hung after this many times the first, and these seconds more. */
enum { HANG_FACTOR = 10, HANG_SECONDS = 10 };

/*
 * The runs of the baseline that must agree before other output is blamed on a change. Some must follow the
 * mismatch, which may be a clock's minutes. To show what varies in one run of ten takes many.
 */
enum { LATER_BASELINE_RUNS = 2, BASELINE_RUNS = 5, BASELINE_RUNS_FOR_A_RARITY = 30 };

inlay_table *stopwatch_baseline(const inlay_table *script, inlay_error *error)
{
    struct builder builder;
    builder_begin(&builder);
    builder_set_fallbacks(&builder, &(inlay_entry){.unlisted_methods = INLAY_FALLBACK_HOST});
    if (script)
        builder_copy_attributes(&builder, INLAY_SCRIPT, script, INLAY_SCRIPT, NULL);
    return builder_finish(&builder, error);
}

static bool is_baseline(const struct stopwatch *stopwatch, const inlay_table *script)
{
    if (stopwatch->rivals.baseline)
        return script == stopwatch->rivals.baseline;
    inlay_sizes sizes = inlay_table_sizes(script);
    return sizes.nodes == 1 && sizes.rules == 0 &&
           inlay_node_entry(script, INLAY_SCRIPT).unlisted_methods == INLAY_FALLBACK_HOST;
}

static enum side side_of(const struct stopwatch *stopwatch, const inlay_table *script)
{
    return is_baseline(stopwatch, script) ? OLD : NEW;
}

static struct harness *harness_of(struct stopwatch *stopwatch, enum side side)
{
    return side == NEW && stopwatch->rivals.old_program ? &stopwatch->rivals.new_harness
                                                        : &stopwatch->harness;
}

/* Makes a request run that side's program. */
static bool aim(struct stopwatch *stopwatch, enum side side, struct run_request *request)
{
    const struct rivals *rivals = &stopwatch->rivals;
    if (side == OLD && rivals->old_program)
        request->program = rivals->old_program;
    harness_direct(harness_of(stopwatch, side), request);
    return !rivals->built || built_files_put_back(rivals->built, side, &stopwatch->error);
}

/* ---- How a run went ---- */

/* NULL if the program succeeded. The caller frees it. */
static char *failure_of(const struct stopwatch *stopwatch, const struct run *run)
{
    int status = run->result.status;
    if (run->result.timed_out)
        return text_format("did not end within %g s%s", run->request.timeout,
                           stopwatch->has_own_timeout ? " (--timeout allows more)" : "");
    if (WIFSIGNALED(status))
        return text_format("died of a signal (%s)", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) ? text_format("exited with %d", WEXITSTATUS(status)) : NULL;
}

/* Whether the run says anything about the program under its script. */
static bool is_sound(struct stopwatch *stopwatch, const struct run *run)
{
    LOCAL_STRINGS(strings);
    stopwatch->program_failed = false;
    stopwatch->interruption = run->interruption;
    if (run->interruption)
        return fail(&stopwatch->error, "interrupted");
    if (run->has_trouble)
        return fail(&stopwatch->error, "%s", run->trouble.message);
    if (!run->started)
        return fail(&stopwatch->error, "cannot run %s: %s", escaped(strings, run->request.program[0]),
                    strerror(run->result.start_error));
    if (strings_keep(strings, failure_of(stopwatch, run)))
        return true;
    bool is_of_use = run->journals.hooked || stopwatch->rivals.needs_no_hook;
    if (!stopwatch->has_explained || !is_of_use) {
        run->request.host->explain_run(run);
        stopwatch->warn_of_missed_processes(&run->missed);
    }
    stopwatch->has_explained = true;
    return is_of_use || fail(&stopwatch->error, "no rule can change this command");
}

void lap_free(struct lap *lap)
{
    printed_free(lap->printed);
    free(lap->cases);
    free(lap->failure);
    free(lap->output_mismatch);
    free(lap->output_tail);
}

bool stopwatch_blame(struct stopwatch *stopwatch, struct lap *lap)
{
    LOCAL_STRINGS(strings);
    free(stopwatch->output_tail);
    stopwatch->output_tail = lap->output_tail;
    lap->output_tail = NULL;
    stopwatch->program_failed = true;
    stopwatch->change_failed = !is_baseline(stopwatch, lap->script);
    if (stopwatch->rivals.old_program)
        return fail(&stopwatch->error, "the %s command %s", stopwatch->change_failed ? "new" : "old",
                    lap->failure);
    return fail(&stopwatch->error, "%s, the command %s",
                is_baseline(stopwatch, lap->script)
                    ? strings_format(strings, "with the %s's own choices",
                                     stopwatch->request.host->dialect->nouns.compiler)
                    : "with the change",
                lap->failure);
}

static void run_with_harness(struct harness *harness, struct run *runs, size_t count)
{
    run_programs(runs, count);
    if (!harness_gives_up_launches(harness, runs))
        return;
    run_free(runs);
    *runs = (struct run){.request = runs->request};
    harness_direct(harness, &runs->request);
    run_programs(runs, 1);
}

/* ---- Untimed runs ---- */

static bool find_harness(struct stopwatch *stopwatch, struct harness *harness, const struct run *run)
{
    if (!harness_find(harness, run, &stopwatch->error))
        return false;
    if (harness != &stopwatch->harness &&
        !harness_has_same_cases(&stopwatch->harness, harness, &stopwatch->error))
        return false;
    if (!harness_is_in_use(harness))
        return true;
    /* Without this, the module would not follow the log in a run that is only for listings. */
    stopwatch->request.options.counts_allocation = true;
    if (!harness->is_of_bytes)
        stopwatch->metric.text = "harness";
    return !stopwatch->together ||
           fail(&stopwatch->error,
                "%s measures wall time and keeps its files in one place, so leave out --together",
                harness->first.harness);
}

double stopwatch_run_seconds(const struct stopwatch *stopwatch, const struct run *run)
{
    const struct benchmark *first = &stopwatch->harness.first;
    return first->launch_count ? first->launch_seconds : run->result.wall_seconds;
}

bool stopwatch_observe(struct stopwatch *stopwatch, struct run *run)
{
    enum side side = run->request.script ? side_of(stopwatch, run->request.script) : OLD;
    struct harness *harness = harness_of(stopwatch, side);
    run->request.options.keeps_launches = harness_is_awaited(harness);
    if (!aim(stopwatch, side, &run->request))
        return false;
    run_with_harness(harness, run, 1);
    if (!is_sound(stopwatch, run))
        return false;
    if (stopwatch->request.timeout == 0) {
        stopwatch->request.timeout =
            ceil((1 + stopwatch->together) * HANG_FACTOR * run->result.wall_seconds) + HANG_SECONDS;
        stopwatch->has_own_timeout = true;
    }
    struct lap lap = {.script = run->request.script,
                      .failure = failure_of(stopwatch, run),
                      .output_tail = process_output_tail(&run->result)};
    bool passed = !lap.failure || stopwatch_blame(stopwatch, &lap);
    lap_free(&lap);
    return passed && (!run->request.options.keeps_launches || find_harness(stopwatch, harness, run));
}

inlay_table *stopwatch_record(struct stopwatch *stopwatch, struct run *run)
{
    inlay_table *recording = NULL;
    run->request.options.records = true;
    if (!stopwatch_observe(stopwatch, run))
        return NULL;
    struct recording parts = recording_of(&run->journals);
    recording_annotate(&parts, run->request.host);
    bool is_whole = recording_join(&recording, &parts, &stopwatch->error);
    recording_free(&parts);
    if (!is_whole) {
        inlay_table_free(recording);
        return NULL;
    }
    if (!recording && stopwatch->rivals.needs_no_hook)
        return stopwatch_baseline(NULL, &stopwatch->error);
    if (!recording)
        describe_failure(&stopwatch->error, "the command compiled no method");
    return recording;
}

/* ---- Timed runs ---- */

void stopwatch_judge_output(struct stopwatch *stopwatch, struct lap *lap)
{
    struct output_difference difference = usual_output_compare(&stopwatch->usual, lap->printed);
    free(lap->output_mismatch);
    lap->output_mismatch = difference.result;
    free(stopwatch->changed_measurement);
    stopwatch->changed_measurement = difference.measurement;
}

static void read_cases(struct stopwatch *stopwatch, const struct run *run, struct lap *lap)
{
    inlay_error missing;
    lap->allocated = (struct allocations){.runs = 1, .is_unknown = true};
    describe_failure(&lap->allocated.why_unknown, "they are counted for each case");
    if (lap->failure)
        return;
    lap->cases =
        harness_results(harness_of(stopwatch, side_of(stopwatch, lap->script)), run, &lap->value, &missing);
    if (!lap->cases)
        lap->failure = text_format("%s", missing.message);
}

static bool take_value(struct metric *metric, struct run *run, double *value, inlay_error *error)
{
    const struct host *host = run->request.host;
    if (metric->kind == METRIC_CPU && host->leave_out_tools &&
        !host->leave_out_tools(run, &run->result.cpu_seconds, error))
        return false;
    return metric_take(metric, &run->result, value, error);
}

/* Returns false if the metric cannot be had, through no fault of the program. */
static bool read_lap(struct stopwatch *stopwatch, struct run *run, struct lap *lap)
{
    struct process_result *result = &run->result;
    inlay_error missing;
    lap->failure = failure_of(stopwatch, run);
    lap->allocated = allocations_of(run);
    if (harness_is_in_use(&stopwatch->harness))
        read_cases(stopwatch, run, lap);
    else if (stopwatch->metric.kind == METRIC_ALLOCATION)
        lap->value = fmax(lap->allocated.total, 1);
    else if (!lap->failure && !take_value(&stopwatch->metric, run, &lap->value, &missing))
        lap->failure = text_format("%s", missing.message);
    if (lap->failure) {
        lap->output_tail = process_output_tail(result);
        return true;
    }
    if (stopwatch->metric.kind == METRIC_ALLOCATION && lap->allocated.is_unknown && !lap->cases)
        return fail(&stopwatch->error, "the bytes allocated are not known: %s",
                    lap->allocated.why_unknown.message);
    if (stopwatch->metric.kind != METRIC_PRINTED)
        speed_watch_read(&stopwatch->numbers, side_of(stopwatch, lap->script), result->printed);
    if (is_baseline(stopwatch, lap->script)) {
        usual_output_learn(&stopwatch->usual, result->printed);
    } else {
        memcpy(lap->printed, result->printed, sizeof lap->printed);
        memset(result->printed, 0, sizeof result->printed);
    }
    return true;
}

/*
 * Any rule makes the module print the name of every callee, which is over 1% of the compiler's time. That is
 * no part of the change, so every timed run gets a rule, which matches nothing.
 */
static inlay_table *with_equal_overhead(const inlay_table *script, inlay_error *error)
{
    static const inlay_rule idle = {.callee = "inlay:no-such-method", .verdict = INLAY_NOINLINE};
    return table_with_rules(script, &idle, 1, error);
}

static bool time_at_once(struct stopwatch *stopwatch, struct lap *const *laps, size_t count)
{
    struct run runs[SIDES] = {0};
    inlay_table *scripts[SIDES] = {0};
    for (size_t i = 0; i < count; i++) {
        runs[i].request = stopwatch->request;
        runs[i].request.script = scripts[i] = with_equal_overhead(laps[i]->script, &stopwatch->error);
        runs[i].request.options.counts_allocation = true;
        runs[i].request.options.shares_core = stopwatch->together;
        if (!scripts[i] || !aim(stopwatch, side_of(stopwatch, laps[i]->script), &runs[i].request)) {
            inlay_table_free(scripts[OLD]);
            inlay_table_free(scripts[NEW]);
            return false;
        }
    }
    run_with_harness(harness_of(stopwatch, side_of(stopwatch, laps[0]->script)), runs, count);
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        sound = sound && is_sound(stopwatch, &runs[i]) && read_lap(stopwatch, &runs[i], laps[i]);
        run_free(&runs[i]);
        inlay_table_free(scripts[i]);
    }
    return sound;
}

bool stopwatch_time(struct stopwatch *stopwatch, struct lap *laps, size_t count, bool swapped)
{
    if (count == 1)
        return time_at_once(stopwatch, &laps, 1);
    struct lap *order[SIDES] = {&laps[swapped], &laps[!swapped]};
    if (stopwatch->together)
        return time_at_once(stopwatch, order, SIDES);
    return time_at_once(stopwatch, order, 1) && time_at_once(stopwatch, order + 1, 1);
}

bool stopwatch_recheck(struct stopwatch *stopwatch, const inlay_table *baseline, struct lap *lap,
                       bool is_consistent)
{
    double deadline = clock_seconds() + stopwatch->limit.seconds / 2;
    for (int later = 0; lap->output_mismatch; later++) {
        size_t wanted =
            is_consistent || clock_seconds() > deadline ? BASELINE_RUNS : BASELINE_RUNS_FOR_A_RARITY;
        if (later >= LATER_BASELINE_RUNS && stopwatch->usual.runs >= wanted)
            break;
        struct lap plain = {.script = baseline};
        bool ran = stopwatch_time(stopwatch, &plain, 1, false) &&
                   (!plain.failure || stopwatch_blame(stopwatch, &plain));
        lap_free(&plain);
        if (!ran)
            return false;
        stopwatch_judge_output(stopwatch, lap);
    }
    return true;
}

void stopwatch_forget_change(struct stopwatch *stopwatch)
{
    speed_watch_free(&stopwatch->numbers);
    stopwatch->numbers = (struct speed_watch){0};
    stopwatch->program_failed = false;
}

void stopwatch_free(struct stopwatch *stopwatch)
{
    metric_free(&stopwatch->metric);
    benchmark_free(&stopwatch->harness.first);
    benchmark_free(&stopwatch->rivals.new_harness.first);
    usual_output_free(&stopwatch->usual);
    speed_watch_free(&stopwatch->numbers);
    free(stopwatch->changed_measurement);
    free(stopwatch->output_tail);
}
