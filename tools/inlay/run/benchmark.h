/* What a benchmark harness did in a run: the result of each case, and how to run the cases without it. */
#ifndef INLAY_RUN_BENCHMARK_H
#define INLAY_RUN_BENCHMARK_H

#include <sched.h>
#include <stdbool.h>

#include "base/strings.h"
#include "inlay.h"

/* The harness's own figures for one operation. Each is NAN if it gave none. */
struct case_result {
    const char *name; /* no two cases have the same */
    double nanoseconds, bytes;
};

/* One process to start. */
struct launch {
    char **words;     /* ends in NULL */
    char **variables; /* changes to the run's environment: "NAME=VALUE", or "NAME" to unset; ends in NULL */
    const char *folder;
    const char
        *build; /* the copy of the harness's build that `folder` is in; NULL if the folder is the user's */
    cpu_set_t cores; /* if it is empty, the command's own */
};

/* Starts as {0}, which is a run with no harness. */
struct benchmark {
    const char *harness; /* its name */
    /* Clauses that say how to make the harness count bytes, and how to make it take less time. */
    const char *to_count_bytes, *to_shorten;
    struct case_result *cases;
    size_t case_count;
    /* These run the same cases with no build. There are none unless the run had `keeps_launches`. */
    struct launch *launches;
    size_t launch_count;
    double launch_seconds; /* what they took in all */
    struct strings texts;
};

/* NULL if there is no such case. */
const struct case_result *benchmark_case(const struct benchmark *benchmark, const char *name);

/* A harness builds anew for each run. So this clears the launches' builds of what an earlier run left there.
 */
bool launches_renew_builds(const struct launch *launches, size_t count, inlay_error *error);

void benchmark_drop_launches(struct benchmark *benchmark);

void benchmark_free(struct benchmark *benchmark);

#endif
