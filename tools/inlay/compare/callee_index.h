/* Finding the calls of a few callees among the many calls of one method. */
#ifndef INLAY_COMPARE_CALLEE_INDEX_H
#define INLAY_COMPARE_CALLEE_INDEX_H

#include "compare/pairing.h"

/*
 * As members_of, but if the new parent has many more calls than the old, it leaves out those that share no
 * name or identity with an old one. The time is then that of the old calls, however often the new parent is
 * used.
 */
struct member *members_like_the_old(struct script_pair *scripts, const inlay_node parents[SIDES],
                                    size_t *count);

void callee_indexes_free(struct script_pair *scripts);

#endif
