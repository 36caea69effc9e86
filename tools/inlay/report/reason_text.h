/* Printing what reasons mean. */
#ifndef INLAY_REPORT_REASON_TEXT_H
#define INLAY_REPORT_REASON_TEXT_H

#include "analysis/reason_search.h"

/* A line for each reason, under a heading for each kind. `host_option` is for the commands that are
 * offered: "" or " --host WORD". */
void reasons_print_index(const struct reason_list *list, const char *host_option);

void reasons_print_text(const struct reason_list *list, const char *host_option);
void reasons_print_json(const struct reason_list *list);

/* Whether a force helps, as a word for JSON and as a sentence. Both are NULL for FORCE_NOT_NEEDED. */
const char *reason_force_name(enum reason_force force);
const char *reason_force_sentence(enum reason_force force);

#endif
