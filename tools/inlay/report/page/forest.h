/* The roots and calls that a page shows: those of one script, or of two that are laid over one another. */
#ifndef INLAY_REPORT_PAGE_FOREST_H
#define INLAY_REPORT_PAGE_FOREST_H

#include "compare/difference.h"
#include "model/source.h"

#define NO_PLACE UINT32_MAX

struct page_node {
    struct method_index *script; /* the new one, unless only the old one has the node */
    inlay_node node;
    uint32_t row;    /* in the difference, or 0 */
    uint32_t depth;  /* 0 for a root */
    uint32_t parent; /* its place, or NO_PLACE */
    /* If set, `node` is a guess, and this stands for the call that reached another method in its place. */
    const char *missed_target;
    bool is_counted; /* it is in the new script and passes the filters, and no earlier node stands for it */
};

struct page_forest {
    struct method_index *script;   /* the only script, or the new one */
    struct difference *difference; /* or NULL */
    struct page_node *nodes;       /* depth first. The page knows a node by its place here. */
    size_t count, capacity;
    bool *counted;           /* by node of `script`; it serves as a selection's `chosen` */
    uint32_t *place_of_node; /* by node of `script`, for those that are counted */
    uint32_t *place_of_miss; /* the same, for the missed target of such a node */
    uint32_t *place_of_row;  /* by row of `difference`, for those that are shown */
};

/* The result borrows the script or the difference. */
struct page_forest forest_of_selection(struct method_index *script, const struct selection *selection);
struct page_forest forest_of_difference(struct difference *difference);
void forest_free(struct page_forest *forest);

static inline bool forest_is_old(const struct page_forest *forest, const struct page_node *node)
{
    return node->script != forest->script;
}

/* Where a call is made, or where a root is defined. */
struct source_place forest_source(const struct page_node *node);

#endif
