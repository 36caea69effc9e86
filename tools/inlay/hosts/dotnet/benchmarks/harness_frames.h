/* Taking BenchmarkDotNet's own code out of a process's samples. */
#ifndef INLAY_HOSTS_DOTNET_BENCHMARKS_HARNESS_FRAMES_H
#define INLAY_HOSTS_DOTNET_BENCHMARKS_HARNESS_FRAMES_H

#include "hosts/dotnet/sampling/samples.h"

/* Either text may be NULL. */
bool is_of_harness(const char *name, const char *assembly);

/*
 * Drops the stacks that are not in a benchmark, such as those of its set-up, and makes the others start at
 * the benchmark's method. The stacks of other threads stay whole. `samples` are the process's.
 */
void harness_frames_remove(struct raw_samples *samples, const struct sampled_process *process);

#endif
