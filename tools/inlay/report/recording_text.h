/* Saying, on standard error, what a recording holds. */
#ifndef INLAY_REPORT_RECORDING_TEXT_H
#define INLAY_REPORT_RECORDING_TEXT_H

#include "run/journals.h"

/* `processes` is how many were hooked. */
void recording_print_summary(const inlay_table *recording, size_t processes, const char *path);

/* The same for the recording of one process that has ended, from its journal alone. */
void recording_print_process_summary(const struct journal_file *process, const char *path);

#endif
