/* Printing the counts of a script. `inlay stats --help` has the JSON schema. */
#ifndef INLAY_REPORT_STATS_TEXT_H
#define INLAY_REPORT_STATS_TEXT_H

#include "analysis/code_sizes.h"
#include "analysis/stats.h"

void stats_print_text(const struct stats *stats, struct method_index *script, const struct code_sizes *sizes);
void stats_print_json(const struct stats *stats, struct method_index *script, const struct code_sizes *sizes);

#endif
