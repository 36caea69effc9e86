/* What `try` and `tune` conclude from the timed runs of a change: both use these checks and no others. */
#ifndef INLAY_SEARCH_TIMING_COMPARISON_H
#define INLAY_SEARCH_TIMING_COMPARISON_H

#include "search/timing/stopwatch.h"

/* Starts with `speedup` as speedup_of gives it for no pairs. */
struct comparison {
    struct speedup speedup;
    struct allocations allocated[SIDES];
    enum output_verdict { OUTPUT_UNCHECKED, OUTPUT_SAME, OUTPUT_DIFFERS } output;
    char *output_mismatch; /* how an output of the new side differs from the usual, or NULL */
    bool is_sporadic;      /* some runs of the new side printed the usual output */
    /* Why the interval is no verdict, whatever it is. */
    enum doubt { DOUBT_NONE, DOUBT_OUTPUT, DOUBT_FIXED_TIME, DOUBT_ROUNDING, DOUBT_MIXED } doubt;
    struct number_change
        number_change; /* the sign of a fixed time, unless that is BenchmarkDotNet's report */
    /* If a harness was in use and a pair was timed. `speedup` is then of their geometric mean. */
    struct case_comparison *cases;
    size_t case_count;
};

/* Times the scripts against each other, and concludes. The caller frees the comparison in any case. */
bool comparison_make(struct comparison *comparison, struct stopwatch *stopwatch,
                     const inlay_table *const scripts[SIDES]);

void comparison_free(struct comparison *comparison);

/* Sets `cases` from the last of these pairs, which are those of `speedup`. */
void comparison_take_cases(struct comparison *comparison, const struct case_pairs *pairs);

/* Sets the rest from `speedup`, `cases`, `allocated` and `output_mismatch`. */
void comparison_conclude(struct comparison *comparison, const struct stopwatch *stopwatch);

/* Widens every interval as speedup_allow_for_others does, and concludes again. */
void comparison_allow_for_others(struct comparison *comparison, const struct stopwatch *stopwatch,
                                 size_t contests);

/* With cases, it is that of those which have one, or else that of their mean. DOUBT_MIXED if they disagree.
 */
enum speed_verdict comparison_verdict(const struct comparison *comparison);

size_t comparison_count_cases(const struct comparison *comparison, enum speed_verdict verdict);

bool comparison_allocation_varies(const struct comparison *comparison);

/* The metric's value on one side; NAN if nothing was timed. */
double comparison_typical(const struct comparison *comparison, const struct metric *metric, enum side side);

#endif
