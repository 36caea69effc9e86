/* Walking a table, and questions about its nodes. */
#ifndef INLAY_MODEL_TREE_H
#define INLAY_MODEL_TREE_H

#include "base/strings.h"
#include "inlay.h"

/*
 * The node after `node` in a depth-first walk of everything below `top`, or INLAY_NONE. Start with
 * `node` = `top`. `*depth`, if given, goes up and down with the walk.
 */
inlay_node tree_next(const inlay_table *table, inlay_node top, inlay_node node, uint32_t *depth);

/* The root that a call is in. A root is its own. */
inlay_node tree_root(const inlay_table *table, inlay_node node);

/* Whether a root or a call has an inline directly below it. */
bool tree_lists_an_inline(const inlay_table *table, inlay_node node);

/* The fallback for the methods that the script does not list, and for the calls that `caller` does not. */
inlay_fallback tree_method_fallback(const inlay_table *table);
inlay_fallback tree_call_fallback(const inlay_table *table, const inlay_entry *caller);

/* Whether a call that `caller` does not list is refused. */
bool tree_refuses_unlisted_calls(const inlay_table *table, const inlay_entry *caller);

/* Whether the script is a compiler's printout, with the fallbacks that it got for lack of any. */
bool tree_is_printout(const inlay_table *table);

#endif
