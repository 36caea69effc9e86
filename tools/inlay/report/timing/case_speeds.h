/* What a comparison says of each of a benchmark's cases. */
#ifndef INLAY_REPORT_TIMING_CASE_SPEEDS_H
#define INLAY_REPORT_TIMING_CASE_SPEEDS_H

#include "report/json.h"
#include "search/timing/comparison.h"

/* These two need a comparison that has cases. */
void case_speeds_print(FILE *out, const struct harness *harness, const struct comparison *comparison);
void case_speeds_print_advice(FILE *out, const struct harness *harness, const struct comparison *comparison);

/* Adds the member `cases` to the object that is open. */
void case_speeds_json(struct json *json, const struct harness *harness, const struct comparison *comparison);

#endif
