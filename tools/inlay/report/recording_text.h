/* Saying, on standard error, what a recording holds. */
#ifndef INLAY_REPORT_RECORDING_TEXT_H
#define INLAY_REPORT_RECORDING_TEXT_H

#include "inlay.h"

/* `processes` is how many were hooked. */
void recording_print_summary(const inlay_table *recording, size_t processes, const char *path);

#endif
