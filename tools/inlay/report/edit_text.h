/* Printing what an edit changed. */
#ifndef INLAY_REPORT_EDIT_TEXT_H
#define INLAY_REPORT_EDIT_TEXT_H

#include "model/edit.h"

void edit_print(FILE *out, const struct edit *edit, struct method_index *script);

/* For an edit with no result: says on standard error which rules matched nothing. */
void edit_explain_misses(const struct edit *edit, struct method_index *script);

#endif
