/*
 * The decisions that a script really changed, from a recording with it and one without.
 *
 * Two runs of a tiered program differ even with no script. So a difference counts only at a call that the
 * script decided, or below one.
 */
#ifndef INLAY_SEARCH_TIMING_CHANGES_H
#define INLAY_SEARCH_TIMING_CHANGES_H

#include "compare/by_callee.h"

/* The calls of one callee that changed in one direction. */
struct changed_callee {
    uint32_t row; /* the first of them */
    uint32_t calls;
    bool is_inlined;                   /* now */
    const struct callee_change *cause; /* between two programs, if most of its calls changed this way */
};

struct changes {
    struct difference difference;
    struct callee_changes causes;   /* between two programs */
    struct changed_callee *callees; /* in the order of `causes`, or else those with the most calls first */
    size_t callee_count;
    uint64_t calls;
    uint64_t uncompared;            /* calls that only the new run reached, and that seem to have changed */
    bool lists_uncompared;          /* they stand in for the changed calls, of which there is none */
    struct changed_method *methods; /* that hold those calls; the largest change in size first */
    size_t method_count;
    int64_t size[SIDES]; /* bytes of code, in those of them that both runs compiled */
};

/* The recordings must outlive the result. `script` is what the new one ran under. */
struct changes changes_find(inlay_table *const recordings[SIDES], const inlay_table *script,
                            name_keys_function *name_keys);

/* The same for two programs, where every difference in the code that both ended with counts. */
struct changes changes_between_programs(inlay_table *const recordings[SIDES], name_keys_function *name_keys);

void changes_free(struct changes *changes);

#endif
