/*
 * Telling whether the calls of one callee have changed places. Each call gets marks from its surroundings,
 * and a mark that is found on another call after a rebuild shows a move.
 */
#ifndef INLAY_COMPARE_MOVED_CALLS_H
#define INLAY_COMPARE_MOVED_CALLS_H

#include "compare/pairing.h"

enum mark_kind {
    MARK_STATEMENT, /* the other callees on its line of source */
    MARK_INSIDE,    /* the calls that are left inside it, which depend on its arguments */
    MARK_NEIGHBOUR, /* the callee just before it; that may be what moved, so this mark only raises a doubt */
    MARK_KINDS
};

/* A mark is 0 if the call has none. */
struct call_marks {
    uint64_t of[MARK_KINDS];
};

/* The marks of calls that members_of gave. The caller frees the array. */
struct call_marks *call_marks_make(struct script_pair *scripts, const struct member *members, size_t count);

enum call_order { ORDER_KEPT, ORDER_CHANGED, ORDER_UNKNOWN };

/* Each side has `count` calls. After ORDER_CHANGED, `partners` has the new call for each old one. */
enum call_order call_order_of(struct call_marks *const marks[SIDES], uint32_t count, uint32_t *partners);

#endif
