/* Choosing part of a script: the filters that every command which reads one shares. */
#ifndef INLAY_MODEL_FILTER_H
#define INLAY_MODEL_FILTER_H

#include "base/message.h"
#include "model/method_index.h"

/* A node passes if any of the patterns matches it. With no patterns, every node does. */
struct patterns {
    const char **items;
    size_t count;
};

/* A node must pass every member. {0} lets everything through. */
struct filter {
    /* Of roots, and so of the calls in them: */
    struct patterns methods, assemblies;
    bool only_final; /* each method's last optimised compilation */
    /* Of calls: */
    struct patterns callees, reasons;
    bool only_failed;
    bool has_depth;
    uint32_t depth; /* the deepest call that passes; 1 is directly in a root */
};

/* What a filter leaves of a script. The arrays are indexed by the script's own nodes. */
struct selection {
    bool *chosen; /* it passes. If calls are picked by callee, reason or failure, a root needs such a call. */
    bool *shown;  /* it is chosen, or leads to a chosen call */
    uint32_t roots, calls; /* how many are chosen */
};

bool filter_is_empty(const struct filter *filter);

/*
 * Applies a filter to `count` scripts, and fills as many selections, which the caller frees. Returns false,
 * with nothing to free, if some pattern matches nothing in any of the scripts. `notes` gets a message for
 * each such pattern, and for each doubtful match.
 */
bool filter_select(const struct filter *filter, struct method_index *scripts, size_t count,
                   struct selection *selections, struct notes *notes);
void selection_free(struct selection *selection);

/*
 * A script of only the shown nodes, with all their attributes. Where calls are left out, their parent leaves
 * its unlisted calls to the compiler, so that a replay does not refuse them.
 */
inlay_table *selection_copy(const inlay_table *table, const struct selection *selection, inlay_error *error);

#endif
