/* How much a refused call is likely to matter, where nothing was sampled but the compiler says what it knew.
 */
#ifndef INLAY_ANALYSIS_SITE_RANKS_H
#define INLAY_ANALYSIS_SITE_RANKS_H

#include "dialects/dialect.h"

/* All zero for a compiler that says none of it. */
struct site_rank {
    uint64_t runs; /* by the profile */
    bool has_runs;
    bool has_body;        /* the callee is no function of the system */
    bool is_own;          /* the user wrote both the call and the callee */
    uint32_t loop_depth;  /* in its root */
    uint32_t outer_loops; /* around the calls that lead to that root; the caller fills it */
    bool has_cost, is_cost_partial;
    int32_t cost, threshold;
};

bool site_ranks_are_known(const inlay_table *table, const struct dialect *dialect);
struct site_rank site_rank_of(const inlay_table *table, const struct dialect *dialect, inlay_node call);

/* For each node that is a root, the most loops on any way to it. The caller frees the array. */
uint32_t *site_ranks_outer_loops(const inlay_table *table);

/* For qsort: the likelier to matter comes first. */
int site_rank_compare(const struct site_rank *one, const struct site_rank *other);

#endif
