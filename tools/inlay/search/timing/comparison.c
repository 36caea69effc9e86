#include "search/timing/comparison.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"

enum { MAX_MISMATCHED_LAPS = 8, FEWEST_TO_BE_CONSISTENT = 3 };

/* A program that runs for a fixed time can still differ this much, by its start-up and its last batch. */
static const double slack_of_a_fixed_time = 0.03;

/* ---- Timing ---- */

struct paired_timing {
    struct stopwatch *stopwatch;
    const inlay_table *const *scripts;
    struct allocations *allocated; /* by side */
    struct case_pairs cases;
    /* Of the new side. They are kept, since the baseline may yet show that what differed varies by itself.
     */
    struct lap mismatched[MAX_MISMATCHED_LAPS];
    size_t mismatched_count;
    bool has_usual_lap;
};

static void drop_excused(struct paired_timing *timing)
{
    size_t kept = 0;
    for (size_t i = 0; i < timing->mismatched_count; i++) {
        stopwatch_judge_output(timing->stopwatch, &timing->mismatched[i]);
        if (timing->mismatched[i].output_mismatch) {
            timing->mismatched[kept++] = timing->mismatched[i];
        } else {
            lap_free(&timing->mismatched[i]);
            timing->has_usual_lap = true;
        }
    }
    timing->mismatched_count = kept;
}

static void keep_if_mismatched(struct paired_timing *timing, struct lap *lap)
{
    drop_excused(timing);
    stopwatch_judge_output(timing->stopwatch, lap);
    timing->has_usual_lap |= !lap->output_mismatch;
    if (lap->output_mismatch && timing->mismatched_count < MAX_MISMATCHED_LAPS) {
        timing->mismatched[timing->mismatched_count++] = *lap;
        *lap = (struct lap){0};
    }
}

static bool time_pair(void *user, bool swapped, struct timed_pair *pair)
{
    struct paired_timing *timing = user;
    struct stopwatch *stopwatch = timing->stopwatch;
    struct lap laps[SIDES] = {{.script = timing->scripts[OLD]}, {.script = timing->scripts[NEW]}};
    double start = clock_seconds();
    bool timed = stopwatch_time(stopwatch, laps, SIDES, swapped);
    for (enum side side = OLD; timed && side < SIDES; side++)
        timed = !laps[side].failure || stopwatch_blame(stopwatch, &laps[side]);
    if (timed) {
        pair->cost = metric_cost(&stopwatch->metric, laps[OLD].value);
        pair->gain = pair->cost - metric_cost(&stopwatch->metric, laps[NEW].value);
        for (enum side side = OLD; side < SIDES; side++)
            allocations_add(&timing->allocated[side], &laps[side].allocated);
        if (laps[OLD].cases)
            case_pairs_add(&timing->cases, laps[OLD].cases, laps[NEW].cases);
        keep_if_mismatched(timing, &laps[NEW]);
        pair->seconds = clock_seconds() - start;
    }
    lap_free(&laps[OLD]);
    lap_free(&laps[NEW]);
    return timed;
}

/* One mismatch that the baseline cannot excuse is enough. */
static bool settle_mismatches(struct paired_timing *timing, struct comparison *comparison)
{
    while (timing->mismatched_count) {
        bool is_consistent = !timing->has_usual_lap && timing->mismatched_count >= FEWEST_TO_BE_CONSISTENT;
        if (!stopwatch_recheck(timing->stopwatch, timing->scripts[OLD], timing->mismatched, is_consistent))
            return false;
        bool stands = timing->mismatched[0].output_mismatch != NULL;
        drop_excused(timing);
        if (stands) {
            comparison->output_mismatch = text_format("%s", timing->mismatched[0].output_mismatch);
            comparison->is_sporadic = timing->has_usual_lap;
            break;
        }
    }
    return true;
}

bool comparison_make(struct comparison *comparison, struct stopwatch *stopwatch,
                     const inlay_table *const scripts[SIDES])
{
    struct paired_timing timing = {.stopwatch = stopwatch,
                                   .scripts = scripts,
                                   .allocated = comparison->allocated,
                                   .cases = harness_pairs(&stopwatch->harness)};
    double spare_seconds = stopwatch->keeps_to_limit ? 0 : stopwatch->limit.seconds;
    struct speedup_request measurement = {time_pair,        stopwatch->progress, &timing,
                                          stopwatch->limit, stopwatch->seed++,   spare_seconds};
    bool finished =
        speedup_measure(&measurement, &comparison->speedup) && settle_mismatches(&timing, comparison);
    stopwatch->end_progress();
    for (size_t i = 0; i < timing.mismatched_count; i++)
        lap_free(&timing.mismatched[i]);
    comparison_take_cases(comparison, &timing.cases);
    free(timing.cases.results);
    comparison_conclude(comparison, stopwatch);
    return finished;
}

void comparison_free(struct comparison *comparison)
{
    free(comparison->output_mismatch);
    free(comparison->cases);
}

/* ---- Concluding ---- */

void comparison_take_cases(struct comparison *comparison, const struct case_pairs *pairs)
{
    size_t count = comparison->speedup.pairs;
    if (count == 0 || count > pairs->count)
        return;
    comparison->cases = case_pairs_compare(pairs, count);
    comparison->case_count = pairs->case_count;
}

size_t comparison_count_cases(const struct comparison *comparison, enum speed_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < comparison->case_count; i++)
        count += speedup_verdict(&comparison->cases[i].speedup) == verdict;
    return count;
}

double comparison_typical(const struct comparison *comparison, const struct metric *metric, enum side side)
{
    const struct speedup *speedup = &comparison->speedup;
    return metric_value(metric, speedup->cost - (side == NEW ? log(speedup->ratio) : 0));
}

/* With no noise to blur it, a step in the last digit can stand for any small change. */
static bool may_be_rounding(const struct comparison *comparison, const struct metric *metric)
{
    const double tolerance = 1e-6;
    double change =
        fabs(comparison_typical(comparison, metric, NEW) - comparison_typical(comparison, metric, OLD));
    if (speedup_verdict(&comparison->speedup) == SPEED_UNCLEAR)
        return false;
    if (metric->kind == METRIC_ALLOCATION)
        return change <= fmax(comparison->allocated[OLD].resolution, comparison->allocated[NEW].resolution);
    return comparison->speedup.noise < tolerance && change <= metric->step * (1 + tolerance);
}

bool comparison_allocation_varies(const struct comparison *comparison)
{
    return allocations_vary(&comparison->allocated[OLD]) || allocations_vary(&comparison->allocated[NEW]);
}

/* Whether the sides took as long, and may have allocated other amounts only by doing other amounts of work.
 */
static bool work_may_explain_allocation(const struct comparison *comparison, struct number_change work)
{
    const double same_time = 0.1;
    const struct allocations *before = &comparison->allocated[OLD], *after = &comparison->allocated[NEW];
    if (!work.number || !comparison_allocation_varies(comparison))
        return false;
    double time_ratio =
        before->cpu_seconds / (double)before->runs / (after->cpu_seconds / (double)after->runs);
    return fabs(log(time_ratio)) < same_time &&
           fabs(log(comparison->speedup.ratio)) < 2 * fabs(log(work.values[OLD] / work.values[NEW]));
}

static struct number_change find_sign_of_fixed_time(const struct comparison *comparison,
                                                    const struct stopwatch *stopwatch)
{
    const struct speedup *speedup = &comparison->speedup;
    struct number_change change = speed_watch_find_change(&stopwatch->numbers);
    bool is_sign =
        stopwatch->metric.kind == METRIC_ALLOCATION
            ? work_may_explain_allocation(comparison, change)
            : speedup_verdict(speedup) == SPEED_UNCLEAR || fabs(log(speedup->ratio)) < slack_of_a_fixed_time;
    return is_sign ? change : (struct number_change){0};
}

void comparison_conclude(struct comparison *comparison, const struct stopwatch *stopwatch)
{
    const struct speedup *speedup = &comparison->speedup;
    if (comparison->output_mismatch)
        comparison->output = OUTPUT_DIFFERS;
    else if (speedup->pairs && usual_output_has_result(&stopwatch->usual))
        comparison->output = OUTPUT_SAME;
    bool has_harness = harness_is_in_use(&stopwatch->harness);
    if (!has_harness)
        comparison->number_change = find_sign_of_fixed_time(comparison, stopwatch);

    bool is_mixed =
        comparison_count_cases(comparison, SPEED_FASTER) && comparison_count_cases(comparison, SPEED_SLOWER);
    if (comparison->output_mismatch)
        comparison->doubt = DOUBT_OUTPUT;
    else if (has_harness)
        comparison->doubt = is_mixed ? DOUBT_MIXED : DOUBT_NONE;
    else if (comparison->number_change.number || stopwatch->numbers.met_benchmark)
        comparison->doubt = DOUBT_FIXED_TIME;
    else if (may_be_rounding(comparison, &stopwatch->metric))
        comparison->doubt = DOUBT_ROUNDING;
}

void comparison_allow_for_others(struct comparison *comparison, const struct stopwatch *stopwatch,
                                 size_t contests)
{
    speedup_allow_for_others(&comparison->speedup, contests);
    for (size_t i = 0; i < comparison->case_count; i++)
        speedup_allow_for_others(&comparison->cases[i].speedup, contests);
    if (comparison->case_count)
        comparison_conclude(comparison, stopwatch);
}

enum speed_verdict comparison_verdict(const struct comparison *comparison)
{
    if (comparison->doubt != DOUBT_NONE)
        return SPEED_UNCLEAR;
    if (comparison_count_cases(comparison, SPEED_SLOWER))
        return SPEED_SLOWER;
    return comparison_count_cases(comparison, SPEED_FASTER) ? SPEED_FASTER
                                                            : speedup_verdict(&comparison->speedup);
}
