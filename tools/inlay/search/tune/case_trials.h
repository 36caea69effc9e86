/* What the pairs of a search show of each case of a benchmark, since the search itself sees only their mean.
 */
#ifndef INLAY_SEARCH_TUNE_CASE_TRIALS_H
#define INLAY_SEARCH_TUNE_CASE_TRIALS_H

#include "search/timing/case_timing.h"
#include "search/tune/effects.h"

/* A rule that seemed to help one case and to harm another. These are the two that it changed most. */
struct conflict {
    size_t rule;
    const char *helped, *harmed;
};

/* Starts with only `cases` set. */
struct case_trials {
    struct case_pairs cases; /* a side that has no rules is the first */
    struct observation *observations;
    size_t capacity;
    struct conflict conflicts[MAX_TUNED_RULES];
    size_t conflict_count;
};

void case_trials_add(struct case_trials *trials, const rule_set rules[SIDES],
                     const struct case_result *const results[SIDES]);

void case_trials_find_conflicts(struct case_trials *trials, size_t rule_count, uint64_t seed);

void case_trials_free(struct case_trials *trials);

#endif
