/* Two listings of machine code, as a unified diff. */
#ifndef INLAY_REPORT_TIMING_LISTING_DIFF_H
#define INLAY_REPORT_TIMING_LISTING_DIFF_H

#include <stdio.h>

/* Each line ends in a newline. Lines that differ only in the numbers of their labels count as the same. */
void listing_diff_print(FILE *out, const char *old, const char *new);

#endif
