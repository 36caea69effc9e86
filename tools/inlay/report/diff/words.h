/* The words for a difference that `diff` and the page have in common. All results are escaped. */
#ifndef INLAY_REPORT_DIFF_WORDS_H
#define INLAY_REPORT_DIFF_WORDS_H

#include "compare/by_callee.h"

/* "420 -> 310 ms" or "42 -> 31 samples"; or "" if there is nothing to say. */
const char *time_change_label(struct strings *strings, const struct difference *difference,
                              const struct time_change *time);

/* "guessed (87% likely) -> not guessed". */
const char *guess_change_label(struct strings *strings, const struct difference *difference, uint32_t row);

/* A callee's old and new reason, or its guesses. */
const char *reason_change_label(struct strings *strings, const struct difference *difference,
                                const struct callee_change *change);

/* Each is a clause that says why the decision on a callee changed, or NULL. */
const char *limit_change_label(struct strings *strings, const struct difference *difference,
                               const struct callee_change *change);
const char *callee_edit_label(struct strings *strings, const struct difference *difference,
                              const struct callee_change *change);

/* A line each for a change of release and for the time of the whole run, if they are known. */
void diff_print_runs(FILE *out, const struct difference *difference);

/* A line for each kind of method or inline that is no change of decision. */
void diff_print_exceptions(FILE *out, const struct difference *difference);

#endif
