/*
 * Telling a machine's stalls from the slow runs that a rule causes. One stall can outweigh a true gain in the
 * mean of a short confirmation. The search has run each rule far more often, with it on and with it off.
 */
#ifndef INLAY_SEARCH_TUNE_STALLS_H
#define INLAY_SEARCH_TUNE_STALLS_H

#include "search/tune/effects.h"

struct burden {
    /*
     * How many times as much slow runs add to the mean cost with a rule as without it. It is 1 if they add
     * the same, and NAN if some rule was never on or never off.
     */
    double factor;
    bool is_beyond_chance; /* slow runs came so much more often with the rule that it must cause them */
};

/* That of the worst of `rules`. */
struct burden stalls_burden(const struct observation *pairs, size_t count, const struct effects *effects,
                            rule_set rules);

#endif
