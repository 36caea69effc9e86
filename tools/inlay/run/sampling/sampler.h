/*
 * The sampler: a small process that samples the CPU time of a run's processes from outside, by the kernel's
 * timers (ticks/) or else by ptrace (stops/). It needs no privilege, and sends them no signal. Each process
 * asks for itself (sample_request.h), and gets a file of its own (raw_samples.h).
 */
#ifndef INLAY_RUN_SAMPLING_SAMPLER_H
#define INLAY_RUN_SAMPLING_SAMPLER_H

#include <sys/types.h>

#include "inlay.h"

/* Starts as {0}, which is none. */
struct sampler {
    pid_t pid;
    int channel;
};

/* It takes no sample in the first `delay` seconds. It ends when the caller does, however that happens. */
bool sampler_start(struct sampler *sampler, const char *folder, double delay, inlay_error *error);

/* Waits until the files are final. Returns false if the sampler had died, so that they end early. */
bool sampler_stop(struct sampler *sampler);

#endif
