/* A process that has asked to be sampled: its memory, its CPU time and its file of samples. */
#ifndef INLAY_RUN_SAMPLING_TARGET_H
#define INLAY_RUN_SAMPLING_TARGET_H

#include <time.h>

#include "run/sampling/sample_file.h"
#include "sample_request.h"

/* The share of the program's CPU time that sampling may cost. */
#define SAMPLING_BUDGET 0.025

/* Times are in nanoseconds of CPU time. */
struct target {
    pid_t pid;
    int process; /* its folder in /proc */
    struct sample_file samples;
    struct address_space space;
    clockid_t clock;
    uint64_t finish_call;
    bool is_refused; /* its time is only counted */
    bool has_begun, has_ended;
    uint64_t time;
    uint64_t left_out;      /* the time before the window */
    uint64_t kernel_before; /* its time in the kernel before the first round */
};

/* Returns false if there is no file to write to. `folder` is the run's. */
bool target_open(struct target *target, pid_t pid, int folder, const struct sample_request *request);
void target_close(struct target *target);

/* Gives up sampling it, because of an errno. */
void target_refuse(struct target *target, int cause);

/* Leaves out the CPU time that it has used so far. */
void target_skip_past(struct target *target);

/* Reads its CPU time, and puts that in its file. Returns false if the process has ended. */
bool target_update(struct target *target);

/* Its CPU time at this moment, or `time` if it has ended. */
uint64_t target_time_now(const struct target *target);

#endif
