/* What the commands that time a program share: their options, and how they stop. */
#ifndef INLAY_CLI_OPTIONS_TIMING_H
#define INLAY_CLI_OPTIONS_TIMING_H

#include "cli/options/running.h"
#include "cli/output.h"
#include "search/timing/stopwatch.h"

/* Items for a command's list of options. `seconds` is the default of --time. */
/* clang-format off */
#define STOPWATCH_OPTIONS(seconds)                                                                       \
    {"metric", 0, "cpu|wall|alloc|REGEX", "compare CPU time (the default), wall time, bytes allocated, or a printed number"}, \
    {"higher-is-better", 0, NULL, "the printed number is a score; a rate such as ops/s needs no option"},                \
    {"together", 0, NULL, "run both sides at once on one core, for far less noise"},                     \
    {"runs", 0, "N", "time at most N pairs of runs"},                                                    \
    {"time", 0, "SECONDS", "spend about this long at most; without --runs, the default is " #seconds},   \
    {"timeout", 0, "SECONDS", "fail a run that takes longer; by default, 10 s more than ten times the first"}
#define TIMING_OPTIONS(seconds)                                                                          \
    STOPWATCH_OPTIONS(seconds),                                                                          \
    {"asm", 0, NULL, "show the machine code of the changed methods as a diff"},                          \
    {"json", 0, NULL, "print JSON"}
/* clang-format on */

/* A stopwatch for the command's program, with what STOPWATCH_OPTIONS and RUN_OPTIONS say. */
struct stopwatch cli_stopwatch(const struct arguments *arguments, const inlay_table *script,
                               double default_seconds);

/* The same even if the host builds a program and does not run it, which the caller must allow for. */
struct stopwatch cli_stopwatch_for_any_host(const struct arguments *arguments, const inlay_table *script,
                                            double default_seconds);

/* The file of -o, checked before any time is spent. */
struct output cli_timing_output(const struct arguments *arguments);

/* Says why the stopwatch stopped, and returns the exit status. After a signal, it ends the command by that.
 */
int cli_report_stop(const struct stopwatch *stopwatch);

#endif
