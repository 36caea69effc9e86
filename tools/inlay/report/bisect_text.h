/* Printing what a bisection found. */
#ifndef INLAY_REPORT_BISECT_TEXT_H
#define INLAY_REPORT_BISECT_TEXT_H

#include "search/bisect/bisection.h"

/* `output` is the file that holds the smallest failing script. */
void bisect_print_blame(struct bisection *bisection, const char *output);
void bisect_print_cures(const struct bisection *bisection);

#endif
