/* Printing what a bisection found. */
#ifndef INLAY_REPORT_BISECT_TEXT_H
#define INLAY_REPORT_BISECT_TEXT_H

#include "search/bisect/bisection.h"

/* These print on standard error. The first two fit struct bisection_request. */
void bisect_show_trial(const struct bisection *bisection, const char *what, enum result result);
void bisect_show_ruled_out(const struct bisection *bisection);
void bisect_explain_obstacle(const struct bisection *bisection);

/* Prints the end of what the last run wrote, unless it was shown at the time. */
void bisect_show_output(const struct bisection *bisection);

/* `output` is the file that holds the smallest failing script. */
void bisect_print_blame(struct bisection *bisection, const char *output);
void bisect_print_cures(const struct bisection *bisection);

#endif
