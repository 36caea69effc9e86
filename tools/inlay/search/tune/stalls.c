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

/* Of the runs with one rule off, and with it on. */
struct tally {
    double costs[2], runs[2], slow_runs[2];
};

static void count_run(struct tally *tally, bool is_on, double excess)
{
    tally->costs[is_on] += cost_of_run(excess);
    tally->runs[is_on]++;
    tally->slow_runs[is_on] += cost_of_run(excess) > 1;
}

static struct tally tally_of(const struct observation *pairs, size_t count, const struct effects *effects,
                             rule_set rule)
{
    struct tally tally = {0};
    for (const struct observation *pair = pairs; pair < pairs + count; pair++) {
        double surprise = surprise_of(pair, effects);
        count_run(&tally, pair->without & rule, surprise);
        count_run(&tally, pair->with & rule, -surprise);
    }
    return tally;
}

/* A machine's stalls would fall on the two kinds of run in proportion to their numbers. */
static bool is_beyond_chance(const struct tally *tally)
{
    const double deviations = 1.9;
    double slow = tally->slow_runs[0] + tally->slow_runs[1];
    double share_on = tally->runs[1] / (tally->runs[0] + tally->runs[1]);
    return tally->slow_runs[1] - slow * share_on > deviations * sqrt(slow * share_on * (1 - share_on));
}

struct burden stalls_burden(const struct observation *pairs, size_t count, const struct effects *effects,
                            rule_set rules)
{
    struct burden burden = {0};
    for (size_t rule = 0; rule < MAX_TUNED_RULES; rule++) {
        if (!(rules & rule_bit(rule)))
            continue;
        struct tally tally = tally_of(pairs, count, effects, rule_bit(rule));
        if (tally.runs[0] == 0 || tally.runs[1] == 0)
            return (struct burden){.factor = NAN};
        double factor = tally.costs[1] / tally.runs[1] / (tally.costs[0] / tally.runs[0]);
        if (factor > burden.factor)
            burden = (struct burden){factor, is_beyond_chance(&tally)};
    }
    return burden;
}
