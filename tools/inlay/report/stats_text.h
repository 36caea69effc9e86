/* Printing the counts of a script. `inlay stats --help` has the JSON schema. */
#ifndef INLAY_REPORT_STATS_TEXT_H
#define INLAY_REPORT_STATS_TEXT_H

#include "analysis/stats.h"

void stats_print_text(const struct stats *stats);
void stats_print_json(const struct stats *stats);

#endif
