/* Sampling a process by stopping its threads: which to stop, and what each sample weighs. */
#ifndef INLAY_RUN_SAMPLING_STOPS_STOPS_H
#define INLAY_RUN_SAMPLING_STOPS_STOPS_H

#include "run/sampling/stops/threads.h"
#include "run/sampling/stops/tracing.h"
#include "run/sampling/target.h"

/* Times are in nanoseconds of CPU time. */
struct stops {
    struct target *target;
    struct threads threads;
    uint64_t settled; /* the time before the first round, and all that samples stand for */
    uint64_t usual_weight;
    double round_start; /* by clock_seconds */
    int own_core;       /* the sampler's, in this round */
};

/* The target has just been updated. */
struct stops *stops_begin(struct target *target);
void stops_end(struct stops *stops);

/* Begins a round at the time `now`, `pause` seconds after the last. The target has just been updated. */
void stops_update(struct stops *stops, double now, double pause);

/* Asks a thread to stop if it runs. Returns 0 if it has been asked, and else as tracing_request_stop. */
int stops_request(struct stops *stops, struct thread *thread);

/* Releases the thread, and adds its sample. */
void stops_take_sample(struct stops *stops, struct thread *thread, const struct stop *stop);

#endif
