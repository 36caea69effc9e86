/* Telling the user what an audit found. */
#ifndef INLAY_DOTNET_SUMMARY_H
#define INLAY_DOTNET_SUMMARY_H

#include "run/audit.h"

/* The counts, a line for each that is not 0. */
void summary_print(const struct audit *audit, const inlay_table *script, bool verbose);

/* Warns of a script that matched no method or is of another build, and of each rule that matched no call. */
void summary_warn_of_misses(const struct audit *audit, const inlay_table *script);

#endif
