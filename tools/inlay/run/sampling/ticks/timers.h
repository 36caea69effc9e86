/* The timers of one process: one for each thread and core. Threads that start later inherit them. */
#ifndef INLAY_RUN_SAMPLING_TICKS_TIMERS_H
#define INLAY_RUN_SAMPLING_TICKS_TIMERS_H

#include "run/sampling/ticks/rings.h"

/* Starts as {0}. */
struct timers {
    int *files;
    size_t count, capacity;
    uint64_t period; /* in nanoseconds of CPU time */
};

/*
 * Replaces the timers, since the kernel cannot change the period of those that were inherited. `process` is
 * the open folder /proc/PID. If it fails, the old ones go on.
 */
bool timers_set(struct timers *timers, const struct rings *rings, int process, uint64_t period);
void timers_close(struct timers *timers);

#endif
