/* The words and figures that the reports of heat have in common. All results are escaped. */
#ifndef INLAY_REPORT_HEAT_WORDS_H
#define INLAY_REPORT_HEAT_WORDS_H

#include "report/heat/heat.h"

/* A row with less of the run than this is not worth its room. */
#define NOTICEABLE_SHARE 0.001

/* "12.5%", or "" for no time at all. */
const char *share_label(struct strings *strings, const struct stacks *stacks, uint64_t time);

/* "1.25 s" or "156 ms". */
const char *duration_label(struct strings *strings, uint64_t nanoseconds);

const char *kind_label(struct strings *strings, const struct hot_methods *hot, enum time_kind kind);

/* The label of a frame's owner. That of a shared frame lists its candidates: "Scan or Slow or Fast". */
const char *frame_label(struct strings *strings, const struct stacks *stacks, uint32_t frame);

/* The same for a node. */
const char *node_label(struct strings *strings, const struct stacks *stacks, uint32_t node);

/* The same, with what it is for if it is a helper. */
const char *explained_label(struct strings *strings, const struct hot_methods *hot, uint32_t node);

/* "File.cs:12", or "" if that is not known. */
const char *line_label(struct strings *strings, const struct time_frame *frame, uint32_t line);

/* The label of a node's method with its line: "Cart:Total (Cart.cs:12)". */
const char *place_label(struct strings *strings, const struct stacks *stacks, uint32_t node);

/* "inlined" or "partly inlined", by how much of a method's own time is in inlined copies; or NULL. */
const char *how_inlined(const struct tally *method);

/* The line with most of a method's own time, or "". */
const char *line_of_own_time(struct strings *strings, const struct stacks *stacks,
                             const struct tally *method);

/*
 * The methods and shared frames that the filters leave, by their own time. Each `index` is a place in the
 * tallies of owners. The caller frees them.
 */
struct keyed *rank_methods(const struct hot_methods *hot, size_t *count);

/* The command that shows a node's method in detail. */
const char *method_command(struct strings *strings, const struct heat_report *report, uint32_t node);

/* Prints a sentence if the samples are too few to trust, or have no stacks. */
void print_caveats(const struct heat_report *report);

#endif
