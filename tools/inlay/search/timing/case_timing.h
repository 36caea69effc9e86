/* Comparing two sides case by case, by the figures that a benchmark's harness gives. */
#ifndef INLAY_SEARCH_TIMING_CASE_TIMING_H
#define INLAY_SEARCH_TIMING_CASE_TIMING_H

#include "compare/pairing.h"
#include "run/benchmark.h"
#include "search/timing/speedup.h"

/* The logarithm of a case's time, or of its bytes. It is finite even for none. */
double case_cost(const struct case_result *result, bool is_of_bytes);

/* The results of each timed pair. Starts with only the first two members set. */
struct case_pairs {
    size_t case_count;
    bool is_of_bytes; /* which of the two figures is the metric */
    struct case_result *results;
    size_t count, capacity;
};

/* Copies a result for each case and side. The names must outlive the pairs. */
void case_pairs_add(struct case_pairs *pairs, const struct case_result *before,
                    const struct case_result *after);

/* The logarithm of the first side's cost over the second's. */
double case_pairs_gain(const struct case_pairs *pairs, size_t pair, size_t number);

struct case_comparison {
    const char *name;
    struct speedup speedup;
    double nanoseconds[SIDES], bytes[SIDES]; /* for one operation; the bytes may be NAN */
};

/*
 * Compares each case in the last `count` pairs, of which there must be one. The intervals all hold together
 * with a chance of 95%. The caller frees the array.
 */
struct case_comparison *case_pairs_compare(const struct case_pairs *pairs, size_t count);

#endif
