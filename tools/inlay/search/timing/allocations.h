/* What the timed runs of one side allocated. */
#ifndef INLAY_SEARCH_TIMING_ALLOCATIONS_H
#define INLAY_SEARCH_TIMING_ALLOCATIONS_H

#include "run/run_state.h"

/* Of any number of runs. Starts as {0}. */
struct allocations {
    size_t runs;
    double total, least, most; /* in bytes */
    double resolution;         /* the coarsest of any run */
    size_t processes_left_out; /* the most of any run */
    double cpu_seconds;        /* in all */
    bool is_unknown;           /* some run gave no count */
    inlay_error why_unknown;
};

/* Those of one run that has ended. */
struct allocations allocations_of(const struct run *run);

void allocations_add(struct allocations *sum, const struct allocations *more);

/* The bytes of an average run, or NAN if there is no run or any gave no count. */
double allocations_mean(const struct allocations *allocations);

/* Whether the runs differ by enough to matter. */
bool allocations_vary(const struct allocations *allocations);

#endif
