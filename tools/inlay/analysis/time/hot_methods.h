/* Where the time of a sampled run went, by method, with the shared filters applied. */
#ifndef INLAY_ANALYSIS_TIME_HOT_METHODS_H
#define INLAY_ANALYSIS_TIME_HOT_METHODS_H

#include "analysis/time/tallies.h"

enum { COSTLY_COMPILATIONS = 10 };

struct costly_compilation {
    inlay_node root;
    uint64_t nanoseconds; /* that the compiler took over it */
};

struct hot_methods {
    const inlay_table *table;
    struct stacks stacks;
    struct tallies owners; /* the hottest first, with those that are not methods */
    /* By owner's number: whether it passes the filters of methods, and those of calls. */
    bool *is_chosen, *is_chosen_callee;
    bool picks_methods; /* by name, so the filters of calls apply to what those call */
    bool picks_callees;
    struct costly_compilation compilations[COSTLY_COMPILATIONS]; /* the longest first */
    size_t compilation_count;
};

/*
 * A filter of methods or callees matches inlined methods too. One of reasons or failures chooses the callees
 * of the script's calls that pass it. stacks_load describes the others. Returns false, with a note, if a
 * pattern matches nothing. The result must be freed in either case.
 */
bool hot_methods_find(struct hot_methods *hot, struct method_index *script, const struct filter *filter,
                      struct notes *notes);
void hot_methods_free(struct hot_methods *hot);

/* Whether a node is of a method that the filters leave in a report, or is shared with one. */
bool hot_methods_list(const struct hot_methods *hot, uint32_t node);

/* The same for what such a method calls or inlines. */
bool hot_methods_list_callee(const struct hot_methods *hot, uint32_t node);

/* Whether a sample's stack has such a method, for each node. The caller frees the array. */
bool *hot_methods_stacks(const struct hot_methods *hot);

#endif
