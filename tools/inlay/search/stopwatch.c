#include "search/stopwatch.h"

#include <string.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "model/builder.h"
#include "run/recording.h"

inlay_table *stopwatch_baseline(const inlay_table *script, inlay_error *error)
{
    struct builder builder;
    builder_begin(&builder);
    builder_set_fallbacks(&builder, &(inlay_entry){.unlisted_methods = INLAY_FALLBACK_HOST});
    if (script)
        builder_copy_attributes(&builder, INLAY_SCRIPT, script, INLAY_SCRIPT, NULL);
    return builder_finish(&builder, error);
}

static bool is_baseline(const inlay_table *script)
{
    inlay_sizes sizes = inlay_table_sizes(script);
    return sizes.nodes == 1 && sizes.rules == 0 &&
           inlay_node_entry(script, INLAY_SCRIPT).unlisted_methods == INLAY_FALLBACK_HOST;
}

/* ---- How a run went ---- */

/* NULL if the program succeeded. The caller frees it. */
static char *failure_of(const struct run *run)
{
    int status = run->ending.status;
    if (run->ending.timed_out)
        return text_format("did not end within %.3g s", run->request.timeout);
    if (WIFSIGNALED(status))
        return text_format("died of a signal (%s)", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) ? text_format("exited with %d", WEXITSTATUS(status)) : NULL;
}

/* Whether the run says anything about the program under its script. */
static bool is_sound(struct stopwatch *stopwatch, const struct run *run)
{
    stopwatch->program_failed = false;
    stopwatch->interruption = run->interruption;
    if (run->interruption)
        return fail(&stopwatch->error, "interrupted");
    if (run->has_trouble)
        return fail(&stopwatch->error, "%s", run->trouble.message);
    if (!run->started)
        return fail(&stopwatch->error, "cannot run %s: %s", escaped(run->request.program[0]),
                    strerror(run->ending.start_error));
    if (temporary(failure_of(run)))
        return true;
    if (!stopwatch->has_explained || !run->journals.hooked) {
        run->request.host->explain_run(run);
        strays_warn(&run->strays);
    }
    stopwatch->has_explained = true;
    return run->journals.hooked || fail(&stopwatch->error, "no rule can change this command");
}

void lap_free(struct lap *lap)
{
    free(lap->output);
    free(lap->failure);
    free(lap->surprise);
    free(lap->last_words);
}

bool stopwatch_blame(struct stopwatch *stopwatch, struct lap *lap)
{
    free(stopwatch->last_words);
    stopwatch->last_words = lap->last_words;
    lap->last_words = NULL;
    stopwatch->program_failed = true;
    return fail(&stopwatch->error, "%s, the command %s",
                is_baseline(lap->script) ? "with the JIT's own choices" : "with the change", lap->failure);
}

/* ---- Untimed runs ---- */

bool stopwatch_observe(struct stopwatch *stopwatch, struct run *run)
{
    run_programs(run, 1);
    if (!is_sound(stopwatch, run))
        return false;
    struct lap lap = {.script = run->request.script,
                      .failure = failure_of(run),
                      .last_words = ending_last_words(&run->ending)};
    bool passed = !lap.failure || stopwatch_blame(stopwatch, &lap);
    lap_free(&lap);
    return passed;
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
    if (!recording)
        describe_failure(&stopwatch->error, "the command compiled no method");
    return recording;
}

/* ---- Timed runs ---- */

void stopwatch_judge_output(const struct stopwatch *stopwatch, struct lap *lap)
{
    const char *difference = usual_output_difference(&stopwatch->usual, lap->output, lap->output_size);
    free(lap->surprise);
    lap->surprise = difference ? text_format("%s", difference) : NULL;
}

static void read_lap(struct stopwatch *stopwatch, struct run *run, struct lap *lap)
{
    struct ending *ending = &run->ending;
    struct printed *printed = &ending->printed[STREAM_OUTPUT];
    inlay_error missing;
    lap->failure = failure_of(run);
    if (!lap->failure && !metric_take(&stopwatch->metric, ending, &lap->value, &missing))
        lap->failure = text_format("%s", missing.message);
    if (lap->failure) {
        lap->last_words = ending_last_words(ending);
    } else if (is_baseline(lap->script)) {
        usual_output_learn(&stopwatch->usual, printed->text, printed->size);
    } else {
        lap->output = printed->text;
        lap->output_size = printed->size;
        printed->text = NULL;
        stopwatch_judge_output(stopwatch, lap);
    }
}

/*
 * Any rule makes the module print the name of every callee, which is over 1% of the JIT's time. That is no
 * part of the change, so every timed run gets a rule, which matches nothing.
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
        runs[i].request.options.shares_core = stopwatch->together;
        if (!scripts[i]) {
            inlay_table_free(scripts[0]);
            return false;
        }
    }
    run_programs(runs, count);
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        sound = sound && is_sound(stopwatch, &runs[i]);
        if (sound)
            read_lap(stopwatch, &runs[i], laps[i]);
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

/* ---- Comparing two scripts ---- */

struct rivals {
    struct stopwatch *stopwatch;
    const inlay_table *const *scripts;
    struct lap oddest; /* of the new side: the first whose output still surprises, or else the latest */
};

/* A later run of the baseline may show that the word which surprised varies by itself. */
static void keep_oddest(struct rivals *rivals, struct lap *lap)
{
    if (rivals->oddest.script)
        stopwatch_judge_output(rivals->stopwatch, &rivals->oddest);
    if (rivals->oddest.surprise)
        return;
    lap_free(&rivals->oddest);
    rivals->oddest = *lap;
    *lap = (struct lap){0};
    stopwatch_judge_output(rivals->stopwatch, &rivals->oddest);
}

static bool time_rivals(void *user, bool swapped, struct timed_pair *pair)
{
    struct rivals *rivals = user;
    struct stopwatch *stopwatch = rivals->stopwatch;
    struct lap laps[SIDES] = {{.script = rivals->scripts[OLD]}, {.script = rivals->scripts[NEW]}};
    double start = clock_seconds();
    bool timed = stopwatch_time(stopwatch, laps, SIDES, swapped);
    for (enum side side = OLD; timed && side < SIDES; side++)
        timed = !laps[side].failure || stopwatch_blame(stopwatch, &laps[side]);
    if (timed) {
        pair->cost = metric_cost(&stopwatch->metric, laps[OLD].value);
        pair->gain = pair->cost - metric_cost(&stopwatch->metric, laps[NEW].value);
        pair->seconds = clock_seconds() - start;
        keep_oddest(rivals, &laps[NEW]);
    }
    lap_free(&laps[OLD]);
    lap_free(&laps[NEW]);
    return timed;
}

bool stopwatch_compare(struct stopwatch *stopwatch, const inlay_table *const scripts[SIDES],
                       struct effort limit, struct comparison *comparison)
{
    struct rivals rivals = {.stopwatch = stopwatch, .scripts = scripts};
    struct contest contest = {time_rivals, stopwatch->progress, &rivals, limit, stopwatch->seed++};
    bool finished = speedup_measure(&contest, &comparison->speedup);
    progress_erase();
    comparison->surprise = rivals.oddest.surprise;
    rivals.oddest.surprise = NULL;
    lap_free(&rivals.oddest);
    return finished;
}

void stopwatch_free(struct stopwatch *stopwatch)
{
    metric_free(&stopwatch->metric);
    usual_output_free(&stopwatch->usual);
    free(stopwatch->last_words);
}
