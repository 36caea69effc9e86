/* A process that has asked to be sampled: which of its threads to stop, and what each sample weighs. */
#ifndef INLAY_RUN_SAMPLING_TARGET_H
#define INLAY_RUN_SAMPLING_TARGET_H

#include <time.h>

#include "run/sampling/sample_file.h"
#include "run/sampling/threads.h"
#include "run/sampling/tracing.h"
#include "sample_request.h"

/* Times are in nanoseconds of CPU time. */
struct target {
    struct sample_file samples;
    struct address_space space;
    struct threads threads;
    clockid_t clock;
    uint64_t finish_call;
    bool is_refused; /* its time is only counted */
    bool has_begun, has_ended;
    uint64_t time;
    uint64_t left_out; /* the time before the window */
    uint64_t settled;  /* the time before the first round, and all that samples stand for */
    uint64_t usual_weight;
    double round_start; /* by clock_seconds */
    int own_core;       /* the sampler's, in this round */
};

/* Returns NULL if there is no file to write to. `folder` is the run's. */
struct target *target_open(pid_t pid, int folder, const struct sample_request *request);
void target_close(struct target *target);

/* Leaves out the CPU time that it has used so far. */
void target_skip_past(struct target *target);

/* Begins a round at the time `now`, `pause` seconds after the last. Returns false if the process has ended.
 */
bool target_update(struct target *target, double now, double pause);

/* Asks a thread to stop if it is running. Returns 0 if it has been asked, and else as tracing_request_stop.
 */
int target_request_stop(struct target *target, struct thread *thread);

/* Releases the thread, and adds its sample. */
void target_take_sample(struct target *target, struct thread *thread, const struct stop *stop);

#endif
