/* The number by which runs are compared. */
#ifndef INLAY_SEARCH_TIMING_METRIC_H
#define INLAY_SEARCH_TIMING_METRIC_H

#include <regex.h>

#include "inlay.h"
#include "run/process_result.h"

struct metric {
    enum { METRIC_CPU, METRIC_WALL, METRIC_ALLOCATION, METRIC_PRINTED } kind;
    const char *text; /* as it was given */
    regex_t pattern;
    bool higher_is_better; /* also set by a number that is printed as a rate, such as "5 ops/s" */

    /* Learnt from a printed number. */
    double step;         /* the least that its last digit has stood for; else 0 */
    double unit_seconds; /* the first unit of time that it had, in which all values are given; or 0 */
};

/* `text` is "cpu", "wall", "alloc" or an extended regular expression, in which \d is a digit. It is borrowed.
 */
bool metric_parse(struct metric *metric, const char *text, inlay_error *error);
void metric_free(struct metric *metric);

/*
 * A run's value, which is above 0, for any kind but METRIC_ALLOCATION. A printed one is the first group of
 * the pattern's last match in standard output, or if there is none in standard error. It is then overwritten
 * with MEASURED_BYTE (tokens.h), so that the rest of the output can be compared; and so is the number of
 * every other match that has words.
 */
bool metric_take(struct metric *metric, struct process_result *result, double *value, inlay_error *error);

/* The logarithm of a value, with the sign that makes lower better; and the reverse. */
double metric_cost(const struct metric *metric, double value);
double metric_value(const struct metric *metric, double cost);

#endif
