#include "search/tune/time_plan.h"

#include <math.h>

double time_plan_advised_pairs(size_t rules)
{
    return BASELINE_PAIRS + fmax(FEWEST_PAIRS_TO_SETTLE, (double)rules) + 2 * CONFIRMING_PAIRS;
}

bool time_plan_allows(struct effort spent, double seconds, double pairs)
{
    if (spent.pairs == 0 || isinf(seconds))
        return true;
    double pair_seconds = spent.seconds / spent.pairs;
    double set_aside = fmax(FEWEST_PAIRS_FOR_AN_INTERVAL, fmin(CONFIRMING_PAIRS, seconds / pair_seconds / 2));
    return spent.seconds + (pairs + floor(set_aside)) * pair_seconds <= seconds;
}
