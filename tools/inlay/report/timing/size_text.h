/* What `try` reports of the files that two builds wrote. */
#ifndef INLAY_REPORT_TIMING_SIZE_TEXT_H
#define INLAY_REPORT_TIMING_SIZE_TEXT_H

#include "report/json.h"
#include "search/timing/built_files.h"

void size_print_files(FILE *out, const struct built_files *files);

/* Adds a member to an open object. */
void size_json_files(struct json *json, const struct built_files *files);

#endif
