/* Printing a difference, for people and for programs. docs/investigating.md has the JSON schema. */
#ifndef INLAY_REPORT_DIFF_H
#define INLAY_REPORT_DIFF_H

#include "compare/difference.h"

void diff_print_text(struct difference *difference);
void diff_print_json(struct difference *difference);

#endif
