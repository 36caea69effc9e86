/*
 * Measuring how much faster one side is than the other, from pairs of runs. It knows nothing of processes.
 *
 * The two runs of a pair are adjacent and in random order, so a drifting machine favours neither. The
 * estimate is the trimmed mean of the logarithms of the pairs' ratios, which a few disturbed runs cannot
 * move. Those few may be the change's doing, though, so a verdict must also hold for the plain mean.
 */
#ifndef INLAY_SEARCH_TIMING_SPEEDUP_H
#define INLAY_SEARCH_TIMING_SPEEDUP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { FEWEST_PAIRS_FOR_AN_INTERVAL = 3 };

/* With fewer pairs, a slowdown of one run in ten goes unseen about one time in twenty, or more often. */
enum { PAIRS_TO_MEET_A_RARITY = 30 };

/* A run is slow only if it takes this many times the usual. */
#define SLOW_RUN_FACTOR 1.3

/* Above 1, the second side is faster. What too few pairs cannot tell is NAN. */
struct speedup {
    size_t pairs;
    double ratio;
    double low, high; /* the 95% interval */
    double noise;     /* the standard deviation of one pair's logarithm */
    double cost;      /* the first side's mean, in the pairs that gave `ratio`; only a contest sets it */
    /* Of every run, with none trimmed. Only a contest sets these. */
    double mean_ratio;
    double mean_low, mean_high;
    size_t slow_runs[2]; /* of each side: far slower than their partners, and than that side's usual run */
    double slowest[2];   /* how many times the usual run the worst of those took */
    double wider_mean_ratio;     /* with slow runs at the rate that they had in earlier runs too, or NAN */
    bool is_undone_by_slow_runs; /* that mean is a loss, and the second side surely causes those runs */
};

enum speed_verdict { SPEED_UNCLEAR, SPEED_FASTER, SPEED_SLOWER };

/* Sorts `gains`, each of which is the logarithm of one pair's ratio. */
struct speedup speedup_of(double *gains, size_t count);

/*
 * Widens the intervals of one of `contests` measurements, so that a false verdict among them all is as rare
 * as in a single one.
 */
void speedup_allow_for_others(struct speedup *speedup, size_t contests);

enum speed_verdict speedup_verdict(const struct speedup *speedup);

/* Whether the interval gives a verdict that the mean, or one side's slow runs, do not bear out. */
bool speedup_mean_disagrees(const struct speedup *speedup);

/* Whether a gain rests on so few runs that a rare slow one, which would undo it, could have been missed. */
bool speedup_may_miss_slow_runs(const struct speedup *speedup);

/* Whether more pairs would tell little more. */
bool speedup_is_tight(const struct speedup *speedup);

/* How much may be spent, or has been. Where it is a limit, INFINITY is none. */
struct effort {
    double pairs, seconds;
};

/* Whether one more pair, as long as the average so far, stays within the limit. */
bool effort_allows_pair(struct effort spent, struct effort limit);

struct timed_pair {
    double gain;    /* the logarithm of the first side's cost over the second's */
    double seconds; /* how long the pair took */
    double cost;    /* the logarithm of the first side's cost */
};

/* All that a contest would make of these pairs, of which there is at least one. It sorts them. */
struct speedup speedup_of_pairs(struct timed_pair *pairs, size_t count);

struct speedup_request {
    /* Runs both sides, the second first if `swapped`. Returns false to end the contest. */
    bool (*time_pair)(void *user, bool swapped, struct timed_pair *pair);
    /* Called after each pair. It may be NULL. */
    void (*progress)(const struct speedup *so_far);
    void *user;
    struct effort limit; /* its time is exceeded if an interval needs that */
    uint64_t seed;
    double spare_seconds; /* that may be spent beyond the limit while the mean is in doubt */
};

/* Times pairs until the interval is tight or the limit is reached. Returns false if `time_pair` did. */
bool speedup_measure(const struct speedup_request *measurement, struct speedup *speedup);

#endif
