/* Timing a command by the figures of the benchmark harness that it turns out to run. */
#ifndef INLAY_SEARCH_TIMING_HARNESS_H
#define INLAY_SEARCH_TIMING_HARNESS_H

#include "run/run_state.h"
#include "search/timing/case_timing.h"

/* Starts with only the first group of members set. */
struct harness {
    bool is_wanted; /* the user has chosen no metric that would rule it out */
    bool is_of_bytes;
    void (*read)(const struct run *run, struct benchmark *benchmark); /* the host's, or NULL */
    void (*warn)(const char *text);

    bool was_looked_for;
    struct benchmark first; /* of the first run, with the cases that it gave a result for; or none */
    bool have_launches_run;
};

static inline bool harness_is_in_use(const struct harness *harness)
{
    return harness->first.case_count > 0;
}

/* Whether the next run is the one that harness_find is to look at. It must then have `keeps_launches`. */
bool harness_is_awaited(const struct harness *harness);

/* Returns false if the run has a harness whose figures cannot be used. */
bool harness_find(struct harness *harness, const struct run *run, inlay_error *error);

/* Whether the harnesses of two commands have the same cases in the same order, or neither is in use. */
bool harness_has_same_cases(const struct harness *old, const struct harness *new, inlay_error *error);

/* Makes the request start the benchmark's own processes, if it can, and else its command. */
void harness_direct(const struct harness *harness, struct run_request *request);

/*
 * A benchmark's process may need something that only the whole command provides. So if the launches fail
 * the first time, they are given up, and it returns true: that run must be made again.
 */
bool harness_gives_up_launches(struct harness *harness, const struct run *run);

/*
 * A result for each of the first run's cases, which the caller frees, and their geometric mean. It is NULL if
 * one is missing, and the error then continues "the command".
 */
struct case_result *harness_results(const struct harness *harness, const struct run *run, double *mean,
                                    inlay_error *error);

/* Empty pairs for its cases. The caller frees their `results`. */
struct case_pairs harness_pairs(const struct harness *harness);

#endif
