/* What the .NET host does for a run of BenchmarkDotNet, apart from its samples. */
#ifndef INLAY_HOSTS_DOTNET_BENCHMARKS_BENCHMARK_H
#define INLAY_HOSTS_DOTNET_BENCHMARKS_BENCHMARK_H

#include "run/run_state.h"

void dotnet_read_benchmark(const struct run *run, struct benchmark *benchmark);

/* Sees to it that the builds which the run's processes kept are removed when the command ends. */
void dotnet_adopt_kept_builds(const struct run *run);

/* Where a process kept a file of its build, or NULL. */
const char *dotnet_kept_path(struct strings *strings, const struct journal_file *process, const char *path);

/* Warns if the harness started, but no case could be followed. */
void dotnet_explain_benchmark(const struct run *run);

#endif
