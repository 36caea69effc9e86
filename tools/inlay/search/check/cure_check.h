/* Measuring the cures of a program's findings, each as `try` would, within one limit of time. */
#ifndef INLAY_SEARCH_CHECK_CURE_CHECK_H
#define INLAY_SEARCH_CHECK_CURE_CHECK_H

#include "analysis/findings/findings.h"
#include "search/timing/comparison.h"
#include "search/timing/experiment.h"

enum cure_verdict {
    CURE_NEEDS_SOURCE, /* no rule can test it */
    CURE_UNMEASURED,   /* there was no time for it */
    CURE_CONFIRMED,
    CURE_NO_GAIN, /* it changes nothing that could be timed, or gains less than WORTHWHILE_GAIN */
    CURE_MIXED,   /* one case of a benchmark is faster, and another slower */
    CURE_UNCLEAR,
    CURE_BREAKS, /* the program prints another result, fails or hangs */
    CURE_VERDICT_COUNT
};

struct cure_check {
    enum cure_verdict verdict;
    struct comparison comparison; /* it has no pairs if nothing was timed */
    char *failure;                /* how the program failed under the cure, or NULL */
    double needed_seconds;        /* for `try` to settle what was left open; 0 if more time would not help */
};

/* Starts with only `stopwatch` set. */
struct cure_checker {
    struct stopwatch *stopwatch;

    inlay_table *baseline;
    double deadline;
    double run_seconds, recording_seconds;
    size_t planned, begun; /* cures that get a part of the time */
    /* Of the latest check, as is what the stopwatch has learnt of the changed side. */
    inlay_table *script;
    struct experiment experiment;
};

/* Starts the clock, and samples the program. Returns a recording that the caller frees, or NULL. */
inlay_table *cure_checker_record(struct cure_checker *checker);

/* Decides how many of these findings there is time for. */
void cure_checker_plan(struct cure_checker *checker, const struct finding *findings, size_t count);

/* Checks the next of them. Returns false if the stopwatch stopped. The caller frees `check` in any case. */
bool cure_checker_check(struct cure_checker *checker, const struct finding *finding,
                        struct cure_check *check);

/* The verdict on a cure that was timed. */
enum cure_verdict cure_verdict_of(const struct comparison *comparison);

/* About how many pairs would show either a gain, or that there is none worth having. */
double cure_pairs_to_settle(const struct speedup *speedup);

void cure_check_free(struct cure_check *check);
void cure_checker_free(struct cure_checker *checker);

#endif
