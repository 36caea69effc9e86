/* What `try` reports, much of which `tune` reports too. */
#ifndef INLAY_REPORT_TIMING_SPEED_TEXT_H
#define INLAY_REPORT_TIMING_SPEED_TEXT_H

#include "base/strings.h"
#include "report/json.h"
#include "report/timing/speed_words.h"
#include "search/timing/comparison.h"
#include "search/timing/experiment.h"

/* It fits struct stopwatch. */
void speed_show_progress(const struct speedup *so_far);

void speed_print_change_totals(FILE *out, const struct changes *changes);
void speed_print_changes(FILE *out, struct experiment *experiment);
void speed_print_listings(FILE *out, struct experiment *experiment);

/* The metric on both sides, and the verdict with its interval. It quotes none of the program's output. */
void speed_print_figures(FILE *out, const struct stopwatch *stopwatch, const struct comparison *comparison);

/* The same, and what was checked. */
void speed_print_comparison(FILE *out, const struct stopwatch *stopwatch,
                            const struct comparison *comparison);

/* How to get a clearer answer, if noise or the metric hid it. */
void speed_print_advice(FILE *out, const struct stopwatch *stopwatch, const struct comparison *comparison);

/* That the program seems to run for a fixed time, and which --metric would show its speed. */
void speed_print_fixed_time(FILE *out, const struct stopwatch *stopwatch,
                            const struct comparison *comparison);

/* These add members to an open object. */
void speed_json_changes(struct json *json, struct experiment *experiment);
void speed_json_comparison(struct json *json, const struct stopwatch *stopwatch,
                           const struct comparison *comparison);

#endif
