/*
 * Finding the call that a sample's method was called by. A return address gives the calling root, and often
 * its statement. The callee's identity then picks among the calls that were not inlined there.
 */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_SAMPLED_CALLS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_SAMPLED_CALLS_H

#include "base/keyed.h"
#include "dialects/reason.h"
#include "hosts/dotnet/sampling/code_map.h"

enum { SAMPLE_CALLERS = 2 };

/* The samples that fell on one instruction with the same callers. */
struct sample_slot {
    uint64_t address;
    uint64_t callers[SAMPLE_CALLERS]; /* the word on top of the stack, and the first of the chain; or 0 */
    uint64_t count;
};

/* Starts with only the first three members set. */
struct call_finder {
    const inlay_table *table;
    const struct code_map *map;
    const struct reason_table *reasons;

    /* The last answer: the calls that fit equally well, and their return address if it is known. */
    inlay_node *calls;
    size_t count, capacity;
    uint64_t return_address;
    inlay_node unreported_caller; /* if no call fits, the optimised root that seems to have made one anyway */

    int best_fit;
    struct keyed *tail_calls; /* by their callee's id; found when first needed */
    size_t tail_call_count;
};

void call_finder_find(struct call_finder *finder, const struct code *callee,
                      const struct sample_slot *sample);
void call_finder_free(struct call_finder *finder);

#endif
