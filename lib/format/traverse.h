/* A depth-first walk that meets each node twice, to open and to close it, and needs no stack. */
#ifndef INLAY_FORMAT_TOUR_H
#define INLAY_FORMAT_TOUR_H

#include "inlay.h"

/* Starts as {.table = table, .node = top}, about to enter the top. */
struct tour {
    const inlay_table *table;
    inlay_node node;
    uint32_t depth; /* below the top */
    bool leaving;
};

/* Moves on, or gives false once the top has been left. Set `leaving` on entry to skip a node altogether. */
static inline bool inl_tour_step(struct tour *tour)
{
    if (!tour->leaving) {
        inlay_node child = inlay_node_child(tour->table, tour->node);
        tour->leaving = child == INLAY_NONE;
        if (child != INLAY_NONE) {
            tour->node = child;
            tour->depth++;
        }
        return true;
    }
    if (tour->depth == 0)
        return false;
    inlay_node next = inlay_node_next(tour->table, tour->node);
    tour->leaving = next == INLAY_NONE;
    if (next == INLAY_NONE) {
        next = inlay_node_parent(tour->table, tour->node);
        tour->depth--;
    }
    tour->node = next;
    return true;
}

#endif
