/* The hot calls that a script forces and the compiler refuses all the same, from two sampled recordings. */
#ifndef INLAY_SEARCH_TIMING_REFUSED_FORCES_H
#define INLAY_SEARCH_TIMING_REFUSED_FORCES_H

#include "search/timing/changes.h"

struct refused_force {
    uint32_t row, root;
    double share; /* of the samples of the run with the change, in the callee when called from there */
};

struct refused_forces {
    struct refused_force *items; /* the hottest first */
    size_t count;
    /* Every change is a force of one of these callees at a site that has next to none of its time. */
    bool leave_nothing_to_time;
};

/* The caller frees `items`. */
struct refused_forces refused_forces_find(struct changes *changes, const inlay_table *script);

#endif
