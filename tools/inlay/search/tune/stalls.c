#include "search/tune/stalls.h"

#include <math.h>

#include "search/timing/speedup.h"

/* The logarithm of the gain that the rules' effects do not explain. */
static double surprise_of(const struct observation *pair, const struct effects *effects)
{
    double surprise = pair->gain;
    for (size_t rule = 0; rule < MAX_TUNED_RULES; rule++)
        surprise -= ((int)(pair->with >> rule & 1) - (int)(pair->without >> rule & 1)) * effects->gain[rule];
    return surprise;
}

/* A run costs 1, unless it was far slower than its partner. */
static double cost_of_run(double excess)
{
    return excess > log(SLOW_RUN_FACTOR) ? exp(excess) : 1;
}

static double burden_of(const struct observation *pairs, size_t count, const struct effects *effects,
                        rule_set rule)
{
    double costs[2] = {0}, runs[2] = {0}; /* with the rule off, and on */
    for (const struct observation *pair = pairs; pair < pairs + count; pair++) {
        double surprise = surprise_of(pair, effects);
        bool first = pair->without & rule, second = pair->with & rule;
        costs[first] += cost_of_run(surprise);
        costs[second] += cost_of_run(-surprise);
        runs[first]++;
        runs[second]++;
    }
    return runs[0] > 0 && runs[1] > 0 ? costs[1] / runs[1] / (costs[0] / runs[0]) : NAN;
}

double stalls_burden(const struct observation *pairs, size_t count, const struct effects *effects,
                     rule_set rules)
{
    double worst = 0;
    for (size_t rule = 0; rule < MAX_TUNED_RULES && !isnan(worst); rule++) {
        double burden = rules & rule_bit(rule) ? burden_of(pairs, count, effects, rule_bit(rule)) : 0;
        worst = burden <= worst ? worst : burden;
    }
    return worst;
}
