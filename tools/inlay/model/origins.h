/* Where a node comes from: the source file of a static function, and the decision behind a nested inline. */
#ifndef INLAY_MODEL_ORIGINS_H
#define INLAY_MODEL_ORIGINS_H

#include "base/strings.h"
#include "model/method_index.h"

/* The unit of a method that belongs to one, if the script has another method of that name elsewhere; or NULL.
 */
const char *method_distinct_unit(struct method_index *index, inlay_node node);

/* A node's method_entry. Its name starts with that unit, if there is one, as a pattern would:
 * "util.c!helper". */
inlay_entry method_entry_apart(struct strings *strings, struct method_index *index, inlay_node node);

/* In a nested_view, the entry of the root that decided an inline. Any other node is its own. */
inlay_node method_original(struct method_index *index, inlay_node node);

#endif
