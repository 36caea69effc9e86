/* The time, for measuring how long something takes. */
#ifndef INLAY_BASE_CLOCK_H
#define INLAY_BASE_CLOCK_H

#include <time.h>

static inline double seconds_on(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static inline double clock_seconds(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

/* The CPU time of the calling thread. */
static inline double own_cpu_seconds(void)
{
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

#endif
