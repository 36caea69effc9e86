/*
 * Estimating what each of many rules does to speed, from pairs of runs that differ in many rules at once.
 *
 * The model is Bayesian: the rules' effects on the logarithm of the cost add up, most of them are zero or
 * small, and the noise has heavy tails. So it gives sober answers even with fewer pairs than rules.
 */
#ifndef INLAY_SEARCH_TUNE_EFFECTS_H
#define INLAY_SEARCH_TUNE_EFFECTS_H

#include <stddef.h>

#include "base/random.h"

enum { MAX_TUNED_RULES = 64 };

/* A bit for each rule. */
typedef uint64_t rule_set;

static inline rule_set rule_bit(size_t rule)
{
    return (rule_set)1 << rule;
}

struct observation {
    rule_set without, with;
    double gain; /* the logarithm of the cost of `without` over that of `with` */
};

struct effects {
    double gain[MAX_TUNED_RULES];   /* the expected logarithm of each rule's speed-up */
    double chance[MAX_TUNED_RULES]; /* the probability that it is worthwhile */
    double noise;                   /* the scale of what the effects leave unexplained in a pair */
    rule_set hopeless; /* the pairs alone, with no help from the model, show that these are not */
};

/* Estimates the rules in `rules`; no other may differ within a pair. A gain above `worthwhile` is that. */
struct effects effects_estimate(const struct observation *observations, size_t count, rule_set rules,
                                double worthwhile, struct random *random);

#endif
