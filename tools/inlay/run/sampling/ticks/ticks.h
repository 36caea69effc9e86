/* Sampling a process by the kernel's timers, which stop no thread: how often they tick, and what a tick adds.
 */
#ifndef INLAY_RUN_SAMPLING_TICKS_TICKS_H
#define INLAY_RUN_SAMPLING_TICKS_TICKS_H

#include "run/sampling/target.h"
#include "run/sampling/ticks/rings.h"

struct ticks;

/* What all processes with ticks share. It starts as {0}, and its owner opens and closes the rings. */
struct ticker {
    struct rings rings;
    struct ticks *processes; /* a list */
    unsigned drained;        /* the ticks of the latest drain */
    double cost_of_tick;     /* in the sampler's CPU seconds, as a moving average */
};

/* Gives what is in the rings to the processes that it is from. */
void ticker_drain(struct ticker *ticker);

/* Returns NULL if the process cannot be given timers. */
struct ticks *ticks_begin(struct target *target, struct ticker *ticker);
void ticks_end(struct ticks *ticks);

/* A thread that lives for less than a period has no tick. Returns true once such threads hide much of the
 * time. */
bool ticks_miss_brief_threads(struct ticks *ticks);

/* Now and then, sets the timers to ticks_period. */
void ticks_keep_pace(struct ticks *ticks);

/* The seconds of CPU time from one tick to the next, for a process that has had `count` of them. `cost` is
 * the sampler's seconds for a tick. */
double ticks_period(uint64_t count, double cost);

#endif
