/* Printing what a rebase changed, and warning of what it could not carry. */
#ifndef INLAY_REPORT_REBASE_TEXT_H
#define INLAY_REPORT_REBASE_TEXT_H

#include "compare/rebase.h"

void rebase_print(FILE *out, struct rebase *rebase, bool verbose);

/* Says on standard error why a rebase has no result. */
void rebase_explain_refusal(const struct rebase *rebase);

#endif
