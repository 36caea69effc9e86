/* Printing which expectations hold, and the evidence against the others. */
#ifndef INLAY_REPORT_EXPECT_TEXT_H
#define INLAY_REPORT_EXPECT_TEXT_H

#include "analysis/expectations.h"

/* If `quiet`, it prints nothing of those that hold. */
void expectations_print(const struct expectations *expectations, struct method_index *recording, bool quiet);

#endif
