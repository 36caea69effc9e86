/* A depth-first traversal that visits each node twice, on entering and on leaving, and needs no stack. */
#ifndef INLAY_FORMAT_TRAVERSE_H
#define INLAY_FORMAT_TRAVERSE_H

#include "table/layout.h"

/* Initialise it to {.table = table, .node = top}, which is the visit that enters the top node. */
struct traversal {
    const inlay_table *table;
    inlay_node node;
    uint32_t depth; /* below the top */
    bool leaving;
};

/*
 * Moves to the next visit. Returns false after the top node has been left. To skip a node's children and the
 * visit that leaves it, set `leaving` on entering it.
 */
static inline bool inl_traverse_next(struct traversal *walk)
{
    const struct node *node = &table_nodes(walk->table)[walk->node];
    if (!walk->leaving) {
        inlay_node child = node->child;
        walk->leaving = child == INLAY_NONE;
        if (child != INLAY_NONE) {
            walk->node = child;
            walk->depth++;
        }
        return true;
    }
    if (walk->depth == 0)
        return false;
    inlay_node next = node->next;
    walk->leaving = next == INLAY_NONE;
    if (next == INLAY_NONE) {
        next = node->parent;
        walk->depth--;
    }
    walk->node = next;
    return true;
}

#endif
