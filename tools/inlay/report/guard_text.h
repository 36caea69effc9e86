/* What `expect` reports of the checks that need no names. */
#ifndef INLAY_REPORT_GUARD_TEXT_H
#define INLAY_REPORT_GUARD_TEXT_H

#include "analysis/guards.h"

/* If `quiet`, it prints only a failure. It returns what expectations_print does. */
bool guard_print(const struct guard *guard, const struct guard_result *result, struct method_index *recording,
                 bool quiet);

#endif
