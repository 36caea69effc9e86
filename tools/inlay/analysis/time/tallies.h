/* Adding up the time of a run's stacks: by method, by line, by callee and by caller. */
#ifndef INLAY_ANALYSIS_TIME_TALLIES_H
#define INLAY_ANALYSIS_TIME_TALLIES_H

#include "analysis/time/stacks.h"
#include "base/keyed.h"

/* The time of some nodes that have something in common. */
struct tally {
    const struct keyed *nodes; /* each `index` is one, in ascending order */
    size_t count;
    uint32_t hottest; /* the node with the most own or shared time, or else the most in total */
    uint64_t own;
    uint64_t inlined; /* the part of `own` that is in inlined frames */
    uint64_t shared;  /* may be its own too, but the compiler's map cannot tell */
    uint64_t total;   /* its own, and all that is certainly below it; recursion counts once */
};

struct tallies {
    struct tally *items;
    size_t count;
    struct keyed *all_nodes;
};

/* These are ordered by own and shared time together, the hottest first. */
struct tallies tally_by_owner(const struct stacks *stacks);
struct tallies tally_by_line(const struct stacks *stacks, const struct tally *method);

/* The time of one kind outside methods, by the stub, helper or library that began it, which `hottest` is. */
struct tallies tally_by_entry(const struct stacks *stacks, enum time_kind kind);

/* The rest are ordered by total time. */

/* What the nodes call or inline, and the shared frames in them. */
struct tallies tally_by_callee(const struct stacks *stacks, const struct tally *callers);

/* The same nodes, by the line that calls or inlines them. For that, apply stack_caller to `hottest`. */
struct tallies tally_by_caller(const struct stacks *stacks, const struct tally *callees);

void tallies_free(struct tallies *tallies);

/* The own time of the nodes, or of all if that is NULL, by kind. */
void tally_by_kind(const struct stacks *stacks, const struct tally *nodes, uint64_t times[TIME_KIND_COUNT]);

#endif
