/* Printing which expectations hold, and the evidence against the others. */
#ifndef INLAY_REPORT_EXPECT_TEXT_H
#define INLAY_REPORT_EXPECT_TEXT_H

#include "analysis/expectations.h"
#include "model/rules/line_rules.h"

/* If `quiet`, it prints nothing of those that hold. Returns whether a failure had a reason that `explain`
 * knows. */
bool expectations_print(const struct expectations *expectations, struct method_index *recording, bool quiet);

/* The failure of an expectation whose line could not be turned into rules. The cause is escaped already. */
void expect_print_unplaced(const inlay_rule *rule, struct source_line line, const char *cause);

/* A call's path and source line, and what was decided there. Returns whether the dialect knows its reason. */
bool expect_print_call(struct method_index *recording, inlay_node call);

/*
 * Repeats the calls that broke an expectation on standard error, as the compiler would write errors, so that
 * an editor or a CI system links them to the source. Those that have no source line are left out.
 */
void expect_say_errors(struct method_index *recording, const inlay_node *calls, size_t count,
                       const char *expectation);

/* The last line, if any failed. `has_reasons` is what expectations_print returns. */
void expect_print_failures(size_t failed, size_t count, bool has_reasons);

#endif
