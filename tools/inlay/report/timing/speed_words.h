/* The words for a ratio and its interval. */
#ifndef INLAY_REPORT_TIMING_SPEED_WORDS_H
#define INLAY_REPORT_TIMING_SPEED_WORDS_H

#include "base/strings.h"
#include "search/timing/speedup.h"

/* A ratio as a change in speed: "+5.2%", or if it is large "12.3x". */
const char *speed_label(struct strings *strings, double ratio);

const char *interval_label(struct strings *strings, const struct speedup *speedup);

/* "faster", or for bytes "less"; and so on. */
const char *verdict_word(enum speed_verdict verdict, bool is_of_bytes);

/* The verdict with its ratio and interval, as one line. */
const char *speedup_sentence(struct strings *strings, const struct speedup *speedup);
const char *allocation_sentence(struct strings *strings, const struct speedup *speedup);

#endif
