/* What `try` and `tune` say of the bytes that each side allocated. */
#ifndef INLAY_REPORT_TIMING_ALLOCATION_TEXT_H
#define INLAY_REPORT_TIMING_ALLOCATION_TEXT_H

#include "report/json.h"
#include "search/timing/comparison.h"

/* Such as "12.3 MB". */
const char *bytes_label(struct strings *strings, double bytes);

/* The amounts, or why they are not known. */
void allocation_print_amounts(FILE *out, const struct comparison *comparison);

/* What a reader of the amounts must know: that they vary, or leave processes out. */
void allocation_print_caveats(FILE *out, const struct comparison *comparison);

/* Adds members to an open object. */
void allocation_json(struct json *json, const struct comparison *comparison);

#endif
