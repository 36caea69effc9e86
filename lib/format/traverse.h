/* A depth-first walk that meets each node twice, to open and to close it, and needs no stack. */
#ifndef INLAY_FORMAT_TRAVERSE_H
#define INLAY_FORMAT_TRAVERSE_H

#include "inlay.h"

/* Starts as {.table = table, .node = top}, about to enter the top. */
struct traversal {
    const inlay_table *table;
    inlay_node node;
    uint32_t depth; /* below the top */
    bool leaving;
};

/* Moves on, or gives false once the top has been left. Set `leaving` on entry to skip a node altogether. */
static inline bool inl_traverse_next(struct traversal *walk)
{
    if (!walk->leaving) {
        inlay_node child = inlay_node_child(walk->table, walk->node);
        walk->leaving = child == INLAY_NONE;
        if (child != INLAY_NONE) {
            walk->node = child;
            walk->depth++;
        }
        return true;
    }
    if (walk->depth == 0)
        return false;
    inlay_node next = inlay_node_next(walk->table, walk->node);
    walk->leaving = next == INLAY_NONE;
    if (next == INLAY_NONE) {
        next = inlay_node_parent(walk->table, walk->node);
        walk->depth--;
    }
    walk->node = next;
    return true;
}

#endif
