/* A builder's insides, shared by the code that fills it and the code that turns it into a table. */
#ifndef INLAY_TABLE_DRAFT_H
#define INLAY_TABLE_DRAFT_H

#include "table/layout.h"
#include "table/strings.h"

/*
 * The records are the table's own, so that finishing rearranges them in place and needs no second copy.
 * Until then they are in order of arrival, their strings are in `strings`, and a node is linked only to its
 * parent: its `child` holds its depth, and its `next` says whether it was dropped.
 */
struct inlay_builder {
    struct buffer nodes, attributes, rules;
    struct strings strings;
    struct map attribute_numbers; /* from node and key to position in `attributes`, plus 1 */
};

#endif
