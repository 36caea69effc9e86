/* The cases that BenchmarkDotNet ran, from the lines of its log that the module put in the journals. */
#ifndef INLAY_HOSTS_DOTNET_BENCHMARKS_HARNESS_LOG_H
#define INLAY_HOSTS_DOTNET_BENCHMARKS_HARNESS_LOG_H

#include "run/benchmark.h"
#include "run/journals.h"

struct logged_case {
    struct case_result result;
    size_t process;  /* the first that ran it, by its place among the journals */
    bool is_in_host; /* and not in a process that was generated for it */
};

/* A period of a process's samples that belongs to a case's measured iterations. */
struct measured_period {
    size_t process, case_number;
    uint32_t period; /* 0 stands for none, and says only that the process ran the case */
};

struct harness_log {
    bool was_seen; /* even if no case ran */
    struct logged_case *cases;
    struct measured_period *periods;
    size_t case_count, period_count;
    struct strings texts;
};

struct harness_log harness_log_read(const struct journals *journals);
void harness_log_free(struct harness_log *log);

/* Whether there are cases, and this process ran none. */
bool harness_log_leaves_out(const struct harness_log *log, size_t process);

#endif
