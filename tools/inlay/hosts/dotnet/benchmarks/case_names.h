/* Naming BenchmarkDotNet's cases, in the form that its --filter takes: "Image.Draw(Mode: Burn)". */
#ifndef INLAY_HOSTS_DOTNET_BENCHMARKS_CASE_NAMES_H
#define INLAY_HOSTS_DOTNET_BENCHMARKS_CASE_NAMES_H

#include "base/strings.h"

struct case_title {
    const char *name, *job;
};

/* Reads the heading of a case in the log, such as "Image.Draw: ShortRun(LaunchCount=1) [Mode=Burn]". */
struct case_title case_title_of_heading(struct strings *strings, const char *heading);

/* The name of one of these, with its job or a number if it needs that to differ from the others. */
const char *case_unique_name(struct strings *strings, const struct case_title *titles, size_t count,
                             size_t index);

#endif
