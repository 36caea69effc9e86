/* The results, printed as they come: a table, or with --json an array of rows. */
#ifndef INLAY_BENCH_REPORT_H
#define INLAY_BENCH_REPORT_H

#include "cli/exit.h"
#include "measure.h"

/* A bound of 0 is no bound. */
struct target {
    double at_least, at_most;
};

#define NO_TARGET ((struct target){0, 0})
#define AT_LEAST(bound) ((struct target){bound, 0})
#define AT_MOST(bound) ((struct target){0, bound})

void report_begin(bool json);
void report_end(void);

/* Names the rows that follow. The strings must last until the next call. */
void report_section(const char *script, const char *section);

void report_row(double value, const char *unit, struct target target, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* A row for each contender. */
void report_medians(const struct contender *contenders, size_t count, const char *unit);

/* Says on standard error that a part of the section, or with "it" the whole, was left out. */
void report_skip(const char *what, const char *why);

#endif
