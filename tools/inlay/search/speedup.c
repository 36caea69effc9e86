#include "search/speedup.h"

#include <math.h>

#include "base/memory.h"
#include "base/random.h"

enum {
    PAIRS_PER_TRIMMED = 6, /* one pair in this many is dropped at each end */
    FEWEST_PAIRS = 3,
    PAIRS_PER_LOOK = 5, /* each look is a chance to stop at a lucky moment, so there are few */
    FEWEST_FOR_A_SMALL_EFFECT = 15
};

/* An interval is tight if it reaches this far either way, or this share of the effect. */
static const double tight_margin = 0.01, tight_share = 0.15;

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
    struct speedup speedup = {count, NAN, NAN, NAN, NAN, NAN};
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

enum speed_verdict speedup_verdict(const struct speedup *speedup)
{
    return speedup->low > 1 ? SPEED_FASTER : speedup->high < 1 ? SPEED_SLOWER : SPEED_UNCLEAR;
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

static bool needs_pair(const struct speedup *so_far, struct effort spent, struct effort limit)
{
    if (so_far->pairs < FEWEST_PAIRS)
        limit.seconds = INFINITY;
    return !(so_far->pairs % PAIRS_PER_LOOK == 0 && speedup_is_tight(so_far)) &&
           effort_allows_pair(spent, limit);
}

static int compare_gains(const void *one, const void *other)
{
    return compare_reals(&((const struct timed_pair *)one)->gain, &((const struct timed_pair *)other)->gain);
}

/* Sorts the pairs. One that is left out of the ratio is left out of the cost too, so that the two agree. */
static struct speedup speedup_of_pairs(struct timed_pair *pairs, size_t count)
{
    qsort(pairs, count, sizeof *pairs, compare_gains);
    double *gains = memory_zeroed(count, sizeof *gains);
    for (size_t i = 0; i < count; i++)
        gains[i] = pairs[i].gain;
    struct speedup speedup = speedup_of(gains, count);
    free(gains);
    size_t trimmed = count / PAIRS_PER_TRIMMED;
    speedup.cost = 0;
    for (size_t i = trimmed; i < count - trimmed; i++)
        speedup.cost += pairs[i].cost / (double)(count - 2 * trimmed);
    return speedup;
}

bool speedup_measure(const struct contest *contest, struct speedup *speedup)
{
    struct random random = random_seeded(contest->seed);
    struct effort spent = {0};
    struct timed_pair *pairs = NULL;
    size_t capacity = 0;
    bool swapped = false, finished = true;
    *speedup = speedup_of(NULL, 0);
    for (size_t count = 0; needs_pair(speedup, spent, contest->limit); count++) {
        /* Every two pairs have both orders, so that an advantage in going first cancels out. */
        swapped = count % 2 ? !swapped : random_chance(&random, 0.5);
        struct timed_pair pair;
        finished = contest->time_pair(contest->user, swapped, &pair);
        if (!finished)
            break;
        spent = (struct effort){spent.pairs + 1, spent.seconds + pair.seconds};
        pairs = memory_grow(pairs, count, &capacity, sizeof *pairs);
        pairs[count] = pair;
        *speedup = speedup_of_pairs(pairs, count + 1);
        if (contest->progress)
            contest->progress(speedup);
    }
    free(pairs);
    return finished;
}
