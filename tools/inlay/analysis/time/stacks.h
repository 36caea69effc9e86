/* A recording's stacks, arranged for adding up. Times are in nanoseconds, unless `is_flat`. */
#ifndef INLAY_ANALYSIS_TIME_STACKS_H
#define INLAY_ANALYSIS_TIME_STACKS_H

#include "analysis/time/frame_owners.h"
#include "model/filter.h"
#include "model/source.h"

/* A node of the time tree that has time in or below it. Number 0 is the top, which has no frame. */
struct stack_node {
    uint32_t parent, frame, line;
    uint32_t end; /* the nodes below it are the ones that follow it, up to this one */
    uint64_t own, total;
    /*
     * A shared frame's node has one of these below it for each candidate. It has no time of its own, but only
     * `shared`, which is the own time of its parent.
     */
    bool is_candidate;
    uint64_t shared;
};

struct stacks {
    struct time_tree tree;
    struct frame_owners owners;
    struct stack_node *nodes;
    size_t count;
    /* The recording has only the samples of each root, with no callers, inlines or lines. Times are in
     * samples. */
    bool is_flat;
};

/*
 * Two members of the filter apply. An inline below its depth counts as part of its parent. With `only_final`,
 * only the time in optimised code and in the stubs, helpers and libraries that it calls is kept. Damage is
 * noted, and what came before it is used.
 */
void stacks_load(struct stacks *stacks, const inlay_table *table, const struct filter *filter,
                 struct notes *notes);
void stacks_free(struct stacks *stacks);

/* A time as a part of the whole run, from 0 to 1. */
double stacks_share(const struct stacks *stacks, uint64_t time);

const struct time_frame *stack_frame(const struct stacks *stacks, uint32_t node);
uint32_t stack_owner_number(const struct stacks *stacks, uint32_t node);
const struct frame_owner *stack_owner(const struct stacks *stacks, uint32_t node);
struct source_place stack_place(const struct stacks *stacks, uint32_t node);
struct source_place frame_place(const struct time_frame *frame, uint32_t line);

/* The nearest method above a node, inlined or not; or 0. */
uint32_t stack_caller(const struct stacks *stacks, uint32_t node);

#endif
