/* Telling the user what the audit of a replay found, on standard error. */
#ifndef INLAY_REPORT_AUDIT_TEXT_H
#define INLAY_REPORT_AUDIT_TEXT_H

#include "run/audit/replay_verdict.h"

/* A line for each thing that a verbose run counted. */
void audit_print_findings(const struct audit *audit);

/* A line for each count that is not 0. */
void audit_print_counts(const struct run *run, const inlay_table *script, bool verbose);

/* Warns of a script that matched no method or is of another build, and of the rules that matched no call. */
void audit_warn_of_misses(const struct replay_verdict *verdict, const struct audit *audit,
                          const inlay_table *script, bool verbose);

/* Warns of each process that the run did not cover. */
void audit_warn_of_missed_processes(const struct missed_processes *missed);

/* Says why `replay --verify` fails, beyond what audit_warn_of_misses says. */
void audit_explain_verdict(const struct replay_verdict *verdict, const struct dialect *dialect);

#endif
