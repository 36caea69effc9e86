#include "search/timing/speedup.h"

#include <math.h>

#include "base/memory.h"
#include "base/random.h"

enum {
    PAIRS_PER_TRIMMED = 6, /* one pair in this many is dropped at each end */
    PAIRS_PER_LOOK = 5,    /* each look is a chance to stop at a lucky moment, so there are few */
    FEWEST_FOR_A_SMALL_EFFECT = 15,
    MOST_PAIRS_FOR_THE_MEAN = 100
};

/* An interval is tight if it reaches this far either way, or this share of the effect. */
static const double tight_margin = 0.01, tight_share = 0.15;

/* A slow run is also this many standard deviations away. */
static const double slow_deviations = 5;

/* To undo a gain this large, one run in ten would have to take over seventy times as long as the others. */
static const double overwhelming_ratio = 8;

/*
 * Student's t for an interval of 97.5%. Stopping when the interval is tight favours runs whose noise happened
 * to look small, and the extra 2.5% pays for that.
 */
static double t_quantile(size_t degrees)
{
    static const double first[] = {25.452, 6.205, 4.177, 3.495};
    if (degrees <= COUNT_OF(first))
        return first[degrees - 1];
    double inverse = 1 / (double)degrees; /* the Cornish-Fisher expansion */
    return 2.2414 + inverse * (3.3755 + inverse * (4.894 + inverse * 6.3));
}

static int compare_reals(const void *one, const void *other)
{
    double a = *(const double *)one, b = *(const double *)other;
    return (a > b) - (a < b);
}

/* The sum of squared deviations, after the `trimmed` values at each end are moved in to the nearest kept. */
static double winsorized_squares(const double *sorted, size_t count, size_t trimmed)
{
    double mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double value = fmin(fmax(sorted[i], sorted[trimmed]), sorted[count - 1 - trimmed]);
        double step = value - mean;
        mean += step / (double)(i + 1);
        squares += step * (value - mean);
    }
    return squares;
}

/* The interval is Yuen's. */
struct speedup speedup_of(double *gains, size_t count)
{
    struct speedup speedup = {count, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, {0, 0}, {0, 0}, NAN, false};
    if (count == 0)
        return speedup;
    qsort(gains, count, sizeof *gains, compare_reals);
    size_t trimmed = count / PAIRS_PER_TRIMMED, kept = count - 2 * trimmed;
    double mean = 0;
    for (size_t i = trimmed; i < count - trimmed; i++)
        mean += gains[i] / (double)kept;
    speedup.ratio = exp(mean);
    if (kept < 2)
        return speedup;
    double error = sqrt(winsorized_squares(gains, count, trimmed) / (double)kept / (double)(kept - 1));
    speedup.low = exp(mean - t_quantile(kept - 1) * error);
    speedup.high = exp(mean + t_quantile(kept - 1) * error);
    speedup.noise = error * sqrt((double)count);
    return speedup;
}

/* The chance that Student's t is further from 0 than this (Abramowitz and Stegun, 26.7.3 and 26.7.4). */
static double t_tails(double t, size_t degrees)
{
    double angle = atan(t / sqrt((double)degrees)), sum = 0, term = degrees % 2 ? cos(angle) : 1;
    for (size_t power = degrees % 2; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (double)(power + 1) / (double)(power + 2);
    }
    return 1 - (degrees % 2 ? M_2_PI * (angle + sin(angle) * sum) : sin(angle) * sum);
}

/* How many times as wide an interval must be to miss `contests` times as seldom, which is Bonferroni's rule.
 */
static double widening(size_t degrees, size_t contests)
{
    const double step = 1.005;
    double usual = t_quantile(degrees), allowed = t_tails(usual, degrees) / (double)contests, factor = 1;
    while (t_tails(usual * factor, degrees) > allowed)
        factor *= step;
    return factor;
}

static void widen(double ratio, double *low, double *high, double factor)
{
    *low = ratio * pow(*low / ratio, factor);
    *high = ratio * pow(*high / ratio, factor);
}

void speedup_allow_for_others(struct speedup *speedup, size_t contests)
{
    if (isnan(speedup->low) || contests < 2)
        return;
    size_t kept = speedup->pairs - 2 * (speedup->pairs / PAIRS_PER_TRIMMED);
    widen(speedup->ratio, &speedup->low, &speedup->high, widening(kept - 1, contests));
    widen(speedup->mean_ratio, &speedup->mean_low, &speedup->mean_high,
          widening(speedup->pairs - 1, contests));
}

static enum speed_verdict verdict_of(double low, double high)
{
    return low > 1 ? SPEED_FASTER : high < 1 ? SPEED_SLOWER : SPEED_UNCLEAR;
}

/*
 * A machine's stalls strike both sides, and would widen the mean's interval until it hid every small gain. So
 * that interval decides only if the slow runs keep to the side that seems faster.
 */
bool speedup_mean_disagrees(const struct speedup *speedup)
{
    enum speed_verdict usual = verdict_of(speedup->low, speedup->high);
    if (usual == SPEED_UNCLEAR || isnan(speedup->mean_ratio))
        return false;
    if (speedup->is_undone_by_slow_runs)
        return true;
    bool winner = usual == SPEED_FASTER;
    if (speedup->slow_runs[winner] > 2 * speedup->slow_runs[!winner] + 1)
        return verdict_of(speedup->mean_low, speedup->mean_high) != usual;
    return verdict_of(speedup->mean_ratio, speedup->mean_ratio) != usual &&
           verdict_of(speedup->wider_mean_ratio, speedup->wider_mean_ratio) != usual;
}

enum speed_verdict speedup_verdict(const struct speedup *speedup)
{
    return speedup_mean_disagrees(speedup) ? SPEED_UNCLEAR : verdict_of(speedup->low, speedup->high);
}

bool speedup_may_miss_slow_runs(const struct speedup *speedup)
{
    return speedup->low > 1 && speedup->ratio < overwhelming_ratio && speedup->pairs < PAIRS_TO_MEET_A_RARITY;
}

/* It never stops merely because the interval excludes 1: looking after every pair would soon find that. */
bool speedup_is_tight(const struct speedup *speedup)
{
    double margin = log(speedup->high / speedup->ratio), effect = fabs(log(speedup->ratio));
    return margin < tight_share * effect ||
           (speedup->pairs >= FEWEST_FOR_A_SMALL_EFFECT && margin <= tight_margin);
}

bool effort_allows_pair(struct effort spent, struct effort limit)
{
    double next = spent.pairs > 0 ? spent.seconds / spent.pairs : 0;
    return spent.pairs + 1 <= limit.pairs && spent.seconds + next <= limit.seconds;
}

/* Slow runs of the faster side may be the machine's or the change's, and only more runs can tell. */
static bool is_mean_in_doubt(const struct speedup *so_far)
{
    if (so_far->pairs >= MOST_PAIRS_FOR_THE_MEAN ||
        verdict_of(so_far->mean_low, so_far->mean_high) != SPEED_UNCLEAR)
        return false;
    return speedup_mean_disagrees(so_far) || (so_far->low > 1 && so_far->slow_runs[1] > so_far->slow_runs[0]);
}

static bool needs_pair(const struct speedup *so_far, struct effort spent,
                       const struct speedup_request *measurement)
{
    struct effort limit = measurement->limit;
    if (so_far->pairs < FEWEST_PAIRS_FOR_AN_INTERVAL)
        limit.seconds = INFINITY;
    if (speedup_mean_disagrees(so_far) && is_mean_in_doubt(so_far))
        limit.seconds += measurement->spare_seconds;
    bool is_settled = so_far->pairs % PAIRS_PER_LOOK == 0 && speedup_is_tight(so_far) &&
                      !speedup_may_miss_slow_runs(so_far) && !is_mean_in_doubt(so_far);
    return !is_settled && effort_allows_pair(spent, limit);
}

/* ---- Every run ---- */

/* The logarithm of one side's cost. */
static double cost_of(const struct timed_pair *pair, int side)
{
    return pair->cost - side * pair->gain;
}

/* The interval is Student's, of the pairs' differences. */
static void add_means(struct speedup *speedup, const struct timed_pair *pairs, size_t count)
{
    double means[2] = {0}, squares = 0;
    for (size_t i = 0; i < count; i++)
        for (int side = 0; side < 2; side++)
            means[side] += exp(cost_of(&pairs[i], side)) / (double)count;
    speedup->mean_ratio = means[0] / means[1];
    if (count < 2)
        return;
    for (size_t i = 0; i < count; i++)
        squares += pow(exp(cost_of(&pairs[i], 0)) / means[0] - exp(cost_of(&pairs[i], 1)) / means[1], 2);
    double margin = t_quantile(count - 1) * sqrt(squares / (double)count / (double)(count - 1));
    speedup->mean_low = speedup->mean_ratio * exp(-margin);
    speedup->mean_high = speedup->mean_ratio * exp(margin);
}

static double median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_reals);
    return (values[count / 2] + values[(count - 1) / 2]) / 2;
}

/* The pairs are sorted. A spell that slows both runs of a pair is the machine's, and is not counted. */
static void count_slow_runs(struct speedup *speedup, const struct timed_pair *pairs, size_t count,
                            double *scratch)
{
    const double deviations_per_median = 1.4826;
    double usual_gain = (pairs[count / 2].gain + pairs[(count - 1) / 2].gain) / 2;
    for (size_t i = 0; i < count; i++)
        scratch[i] = fabs(pairs[i].gain - usual_gain);
    double far =
        fmax(log(SLOW_RUN_FACTOR), slow_deviations * deviations_per_median * median_of(scratch, count));
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < count; i++)
            scratch[i] = cost_of(&pairs[i], side);
        double usual = median_of(scratch, count);
        for (size_t i = 0; i < count; i++) {
            double behind = side ? usual_gain - pairs[i].gain : pairs[i].gain - usual_gain;
            double excess = cost_of(&pairs[i], side) - usual;
            if (behind > far && excess > log(SLOW_RUN_FACTOR)) {
                speedup->slow_runs[side]++;
                speedup->slowest[side] = fmax(speedup->slowest[side], exp(excess));
            }
        }
    }
}

/* ---- A contest ---- */

static int compare_gains(const void *one, const void *other)
{
    return compare_reals(&((const struct timed_pair *)one)->gain, &((const struct timed_pair *)other)->gain);
}

/* A pair that is left out of the ratio is left out of the cost too, so that the two agree. */
struct speedup speedup_of_pairs(struct timed_pair *pairs, size_t count)
{
    qsort(pairs, count, sizeof *pairs, compare_gains);
    double *gains = memory_zeroed(count, sizeof *gains);
    for (size_t i = 0; i < count; i++)
        gains[i] = pairs[i].gain;
    struct speedup speedup = speedup_of(gains, count);
    add_means(&speedup, pairs, count);
    count_slow_runs(&speedup, pairs, count, gains);
    free(gains);
    size_t trimmed = count / PAIRS_PER_TRIMMED;
    speedup.cost = 0;
    for (size_t i = trimmed; i < count - trimmed; i++)
        speedup.cost += pairs[i].cost / (double)(count - 2 * trimmed);
    return speedup;
}

bool speedup_measure(const struct speedup_request *measurement, struct speedup *speedup)
{
    struct random random = random_seeded(measurement->seed);
    struct effort spent = {0};
    struct timed_pair *pairs = NULL;
    size_t capacity = 0;
    bool swapped = false, finished = true;
    *speedup = speedup_of(NULL, 0);
    for (size_t count = 0; needs_pair(speedup, spent, measurement); count++) {
        /* Every two pairs have both orders, so that an advantage in going first cancels out. */
        swapped = count % 2 ? !swapped : random_chance(&random, 0.5);
        struct timed_pair pair;
        finished = measurement->time_pair(measurement->user, swapped, &pair);
        if (!finished)
            break;
        spent = (struct effort){spent.pairs + 1, spent.seconds + pair.seconds};
        pairs = memory_grow(pairs, count, &capacity, sizeof *pairs);
        pairs[count] = pair;
        *speedup = speedup_of_pairs(pairs, count + 1);
        if (measurement->progress)
            measurement->progress(speedup);
    }
    free(pairs);
    return finished;
}
