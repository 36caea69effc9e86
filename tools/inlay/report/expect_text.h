/* Printing which expectations hold, and the evidence against the others. */
#ifndef INLAY_REPORT_EXPECT_TEXT_H
#define INLAY_REPORT_EXPECT_TEXT_H

#include "analysis/expectations.h"

/* If `quiet`, it prints nothing of those that hold. */
bool expectations_print(const struct expectations *expectations, struct method_index *recording, bool quiet);

/* A call's path and source line, and what was decided there. */
void expect_print_call(struct method_index *recording, inlay_node call);

/* The last line, if any failed. `has_reasons` is what expectations_print returns: that it showed a reason. */
void expect_print_failures(size_t failed, size_t count, bool has_reasons);

#endif
