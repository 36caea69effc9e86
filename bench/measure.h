/* Taking samples of several contenders in turn, so that a noisy moment falls on them all. */
#ifndef INLAY_BENCH_MEASURE_H
#define INLAY_BENCH_MEASURE_H

#include <pthread.h>
#include <stddef.h>

enum { MAX_ROUNDS = 99 };

struct series {
    size_t count;
    double samples[MAX_ROUNDS]; /* one for each round */
};

struct contender {
    const char *name;
    double (*sample)(void *state); /* a cost: less is better */
    void *state;
    struct series costs;
};

/*
 * One round to warm up, then `rounds` that count. Each round starts with the next contender. A first round
 * that takes seconds counts too, since warming up is then too small a part of it to matter.
 */
void measure_in_turn(struct contender *contenders, size_t count, size_t rounds);

/* From now on, a measurement ends early once it has taken this long and has three rounds. */
void measure_limit_seconds(double seconds);

double series_median(struct series series);

/* The median, over the rounds, of `above` divided by `below`. */
double series_ratio(const struct series *above, const struct series *below);

double seconds_now(void);

/* pthread_create, or exit. */
pthread_t thread_start(void *(*work)(void *state), void *state);

/* Returns free memory to the system, so that the next allocations cost what they would in a new process. */
void memory_forget(void);

/* Runs `work`, and gives the most bytes of anonymous memory that it added at any moment. */
double memory_peak(void (*work)(void *state), void *state);

#endif
