/* What `tune` reports. */
#ifndef INLAY_REPORT_TIMING_TUNING_TEXT_H
#define INLAY_REPORT_TIMING_TUNING_TEXT_H

#include "search/tune/tuning.h"

/* It fits struct tuning. */
void tuning_show_progress(const struct tuning *tuning, double share_done, rule_set best,
                          const struct speedup *confirmation);
void tuning_warn_of_no_samples(const struct host *host);
void tuning_warn_of_little_time(const struct tuning *tuning);

/* The rules under which the program misbehaved, if there are any. */
void tuning_print_faults(FILE *out, const struct tuning *tuning);

/* The answer, the rules, the faults and the next step. A gain has been saved in `output`. */
void tuning_print_text(FILE *out, struct tuning *tuning, const char *output);

void tuning_print_json(FILE *out, struct tuning *tuning);

#endif
