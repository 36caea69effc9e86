/* Printing what reasons mean. */
#ifndef INLAY_REPORT_REASON_TEXT_H
#define INLAY_REPORT_REASON_TEXT_H

#include "analysis/reason_search.h"

/* A line for each reason, under a heading for each kind. */
void reasons_print_index(const struct reason_list *list);

void reasons_print_text(const struct reason_list *list);
void reasons_print_json(const struct reason_list *list);

#endif
