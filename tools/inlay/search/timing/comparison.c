#include "search/timing/comparison.h"

#include <math.h>

#include "base/clock.h"
#include "base/text.h"

enum { MAX_ODD_LAPS = 8, FEWEST_TO_BE_CONSISTENT = 3 };

/* A program that runs for a fixed time can still differ this much, by its start-up and its last batch. */
static const double slack_of_a_fixed_time = 0.03;

/* ---- Timing ---- */

struct rivals {
    struct stopwatch *stopwatch;
    const inlay_table *const *scripts;
    /* Of the new side. They are kept, since the baseline may yet show that what surprised varies by itself.
     */
    struct lap odd[MAX_ODD_LAPS];
    size_t odd_count;
    bool has_usual_lap;
};

static void drop_excused(struct rivals *rivals)
{
    size_t kept = 0;
    for (size_t i = 0; i < rivals->odd_count; i++) {
        stopwatch_judge_output(rivals->stopwatch, &rivals->odd[i]);
        if (rivals->odd[i].surprise) {
            rivals->odd[kept++] = rivals->odd[i];
        } else {
            lap_free(&rivals->odd[i]);
            rivals->has_usual_lap = true;
        }
    }
    rivals->odd_count = kept;
}

static void keep_if_odd(struct rivals *rivals, struct lap *lap)
{
    drop_excused(rivals);
    stopwatch_judge_output(rivals->stopwatch, lap);
    rivals->has_usual_lap |= !lap->surprise;
    if (lap->surprise && rivals->odd_count < MAX_ODD_LAPS) {
        rivals->odd[rivals->odd_count++] = *lap;
        *lap = (struct lap){0};
    }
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
        keep_if_odd(rivals, &laps[NEW]);
        pair->seconds = clock_seconds() - start;
    }
    lap_free(&laps[OLD]);
    lap_free(&laps[NEW]);
    return timed;
}

/* One surprise that the baseline cannot excuse is enough. */
static bool settle_surprises(struct rivals *rivals, struct comparison *comparison)
{
    while (rivals->odd_count) {
        bool is_consistent = !rivals->has_usual_lap && rivals->odd_count >= FEWEST_TO_BE_CONSISTENT;
        if (!stopwatch_recheck(rivals->stopwatch, rivals->scripts[OLD], rivals->odd, is_consistent))
            return false;
        bool stands = rivals->odd[0].surprise != NULL;
        drop_excused(rivals);
        if (stands) {
            comparison->surprise = text_format("%s", rivals->odd[0].surprise);
            comparison->is_sporadic = rivals->has_usual_lap;
            break;
        }
    }
    return true;
}

bool comparison_make(struct comparison *comparison, struct stopwatch *stopwatch,
                     const inlay_table *const scripts[SIDES])
{
    struct rivals rivals = {.stopwatch = stopwatch, .scripts = scripts};
    struct speedup_request measurement = {time_rivals, stopwatch->progress, &rivals, stopwatch->limit,
                                          stopwatch->seed++};
    bool finished =
        speedup_measure(&measurement, &comparison->speedup) && settle_surprises(&rivals, comparison);
    stopwatch->end_progress();
    for (size_t i = 0; i < rivals.odd_count; i++)
        lap_free(&rivals.odd[i]);
    comparison_conclude(comparison, stopwatch);
    return finished;
}

/* ---- Concluding ---- */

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
    return speedup_verdict(&comparison->speedup) != SPEED_UNCLEAR && comparison->speedup.noise < tolerance &&
           change <= metric->step * (1 + tolerance);
}

void comparison_conclude(struct comparison *comparison, const struct stopwatch *stopwatch)
{
    const struct speedup *speedup = &comparison->speedup;
    if (comparison->surprise)
        comparison->output = OUTPUT_DIFFERS;
    else if (speedup->pairs && usual_output_has_result(&stopwatch->usual))
        comparison->output = OUTPUT_SAME;
    if (speedup_verdict(speedup) == SPEED_UNCLEAR || fabs(log(speedup->ratio)) < slack_of_a_fixed_time)
        comparison->shift = printed_numbers_find_shift(&stopwatch->numbers);

    if (comparison->surprise)
        comparison->doubt = DOUBT_OUTPUT;
    else if (comparison->shift.number || stopwatch->numbers.met_benchmark)
        comparison->doubt = DOUBT_FIXED_TIME;
    else if (may_be_rounding(comparison, &stopwatch->metric))
        comparison->doubt = DOUBT_ROUNDING;
}

enum speed_verdict comparison_verdict(const struct comparison *comparison)
{
    return comparison->doubt == DOUBT_NONE ? speedup_verdict(&comparison->speedup) : SPEED_UNCLEAR;
}
