/* Printing a difference, for people and for programs. docs/reference/json.md has the schema. */
#ifndef INLAY_REPORT_DIFF_DIFF_H
#define INLAY_REPORT_DIFF_DIFF_H

#include "compare/by_callee.h"
#include "report/json.h"

void diff_print_text(struct difference *difference);
void diff_print_json(struct difference *difference);

/* The same by callee. The text lists only the first `top`. */
void diff_print_callees_text(struct difference *difference, const struct callee_changes *changes, size_t top);
void diff_print_callees_json(struct difference *difference, const struct callee_changes *changes);

/* Each adds to the object that is open: the member `totals`, and the members that describe one callee. */
void diff_add_totals(struct json *json, const struct difference *difference);
void diff_add_callee(struct json *json, const struct difference *difference,
                     const struct callee_change *change);

#endif
