#include "search/check/cure_check.h"

#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/text.h"
#include "model/builder.h"

/* The time is shared with one more cure only if each then gets this many pairs. */
enum { FAIR_PAIRS = 8 };

/* The seconds that a cure takes, with the two recordings that show what it changes. */
static double seconds_for(const struct cure_checker *checker, double pairs)
{
    return SIDES * (checker->recording_seconds + pairs * checker->run_seconds);
}

static double seconds_left(const struct cure_checker *checker)
{
    return checker->deadline - clock_seconds();
}

inlay_table *cure_checker_record(struct cure_checker *checker)
{
    struct stopwatch *stopwatch = checker->stopwatch;
    double start = clock_seconds();
    checker->deadline = start + stopwatch->limit.seconds;
    stopwatch->keeps_to_limit = true;
    checker->baseline = stopwatch_baseline(NULL, &stopwatch->error);
    if (!checker->baseline)
        return NULL;
    struct run run = {.request = stopwatch->request};
    run.request.script = checker->baseline;
    run.request.options.samples = run.request.host->can_be_sampled;
    inlay_table *recording = stopwatch_record(stopwatch, &run);
    checker->run_seconds = stopwatch_run_seconds(stopwatch, &run);
    run_free(&run);
    checker->recording_seconds = clock_seconds() - start - (run.result.wall_seconds - checker->run_seconds);
    return recording;
}

void cure_checker_plan(struct cure_checker *checker, const struct finding *findings, size_t count)
{
    double most_pairs = checker->stopwatch->limit.pairs, left = seconds_left(checker);
    if (left < seconds_for(checker, fmin(most_pairs, FEWEST_PAIRS_FOR_AN_INTERVAL)))
        return;
    double room = fmax(1, left / seconds_for(checker, fmin(most_pairs, FAIR_PAIRS)));
    for (size_t i = 0; i < count && (double)checker->planned + 1 <= room; i++)
        checker->planned += findings[i].rule_count > 0;
}

/* ---- Verdicts ---- */

enum cure_verdict cure_verdict_of(const struct comparison *comparison)
{
    const struct speedup *speedup = &comparison->speedup;
    if (comparison->output == OUTPUT_DIFFERS)
        return CURE_BREAKS;
    if (comparison_verdict(comparison) == SPEED_FASTER)
        return CURE_CONFIRMED;
    if (comparison->doubt == DOUBT_MIXED)
        return CURE_MIXED;
    if (comparison->doubt != DOUBT_NONE || speedup_mean_disagrees(speedup))
        return CURE_UNCLEAR;
    for (size_t i = 0; i < comparison->case_count; i++)
        if (!(comparison->cases[i].speedup.high < 1 + WORTHWHILE_GAIN))
            return CURE_UNCLEAR;
    return speedup->high < 1 + WORTHWHILE_GAIN ? CURE_NO_GAIN : CURE_UNCLEAR;
}

double cure_pairs_to_settle(const struct speedup *speedup)
{
    /* The interval reaches a little over two standard errors, and the estimate may move by another. */
    const double errors = 3;
    double gain = log(speedup->ratio), distance = fmax(gain, log1p(WORTHWHILE_GAIN) - gain);
    double least = fmax(2 * (double)speedup->pairs, FAIR_PAIRS);
    return isnan(speedup->noise) ? least : ceil(fmax(least, pow(errors * speedup->noise / distance, 2)));
}

/* ---- One cure ---- */

static void forget_latest(struct cure_checker *checker)
{
    experiment_free(&checker->experiment);
    inlay_table_free(checker->script);
    checker->experiment = (struct experiment){0};
    checker->script = NULL;
}

static bool measure(struct cure_checker *checker, struct cure_check *check)
{
    struct stopwatch *stopwatch = checker->stopwatch;
    struct experiment *experiment = &checker->experiment;
    /* What an earlier cure did not use is shared among the rest. */
    double start = clock_seconds();
    double allowed = seconds_left(checker) / (double)(checker->planned - checker->begun++);
    *experiment = (struct experiment){.scripts = {checker->baseline, checker->script}};
    stopwatch_forget_change(stopwatch);
    if (!experiment_find_changes(experiment, stopwatch, NULL))
        return false;
    if (!experiment_is_worth_timing(experiment)) {
        check->verdict = CURE_NO_GAIN;
        return true;
    }
    stopwatch->limit.seconds = allowed - (clock_seconds() - start);
    if (!comparison_make(&check->comparison, stopwatch, experiment->scripts))
        return false;
    comparison_allow_for_others(&check->comparison, stopwatch, checker->planned);
    check->verdict = cure_verdict_of(&check->comparison);
    if (check->verdict == CURE_UNCLEAR && check->comparison.doubt == DOUBT_NONE)
        check->needed_seconds = ceil(seconds_for(checker, cure_pairs_to_settle(&check->comparison.speedup)));
    return true;
}

bool cure_checker_check(struct cure_checker *checker, const struct finding *finding, struct cure_check *check)
{
    struct stopwatch *stopwatch = checker->stopwatch;
    *check =
        (struct cure_check){.verdict = CURE_NEEDS_SOURCE, .comparison = {.speedup = speedup_of(NULL, 0)}};
    forget_latest(checker);
    if (!finding->rule_count)
        return true;
    /* Runs may have become slower since the plan was made. */
    if (checker->begun == checker->planned || seconds_left(checker) <= seconds_for(checker, 0)) {
        check->verdict = CURE_UNMEASURED;
        check->needed_seconds = ceil(seconds_for(checker, PAIRS_TO_MEET_A_RARITY));
        return true;
    }
    checker->script =
        table_with_rules(checker->baseline, finding->rules, finding->rule_count, &stopwatch->error);
    if (!checker->script)
        return false;
    if (measure(checker, check))
        return true;
    if (!stopwatch->program_failed || !stopwatch->change_failed)
        return false;
    check->verdict = CURE_BREAKS;
    check->failure = text_format("%s", stopwatch->error.message);
    /* The pairs before a failure are no measurement of the cure. */
    comparison_free(&check->comparison);
    check->comparison = (struct comparison){.speedup = speedup_of(NULL, 0)};
    return true;
}

void cure_check_free(struct cure_check *check)
{
    comparison_free(&check->comparison);
    free(check->failure);
}

void cure_checker_free(struct cure_checker *checker)
{
    forget_latest(checker);
    inlay_table_free(checker->baseline);
}
