/* Telling the user what the audit of a replay found, on standard error. */
#ifndef INLAY_REPORT_AUDIT_TEXT_H
#define INLAY_REPORT_AUDIT_TEXT_H

#include "run/coverage.h"

/* A line for each thing that a verbose run counted. */
void audit_print_findings(const struct audit *audit);

/* A line for each count that is not 0. */
void audit_print_counts(const struct audit *audit, const inlay_table *script, bool verbose);

/* Warns of a script that matched no method or is of another build, and of the rules that matched no call. */
void audit_warn_of_misses(const struct audit *audit, const inlay_table *script, bool verbose);

/* These say why `replay --verify` fails, if it does. */
void audit_explain_verdict(const struct audit *audit, const inlay_table *script);
void audit_explain_gap(struct coverage coverage, const inlay_table *script);

#endif
