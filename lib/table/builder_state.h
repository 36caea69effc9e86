/* The builder's structure, shared by the code that fills it and the code that turns it into a table. */
#ifndef INLAY_TABLE_BUILDER_STATE_H
#define INLAY_TABLE_BUILDER_STATE_H

#include "table/layout.h"
#include "table/strings.h"

/*
 * A builder stores the same records as a table, so that finishing can rearrange them in place without a
 * second copy. Until then a node is called a *draft*. Drafts are in the order in which they were added, their
 * strings are in `strings`, and they use the draft_ members of struct node in place of `child` and `next`.
 */
struct inlay_builder {
    struct buffer nodes, attributes, rules;
    struct buffer paths; /* one for each rule */
    bool has_paths;      /* some rule has a condition on its path */
    struct strings strings;
    /* From node and key to position in `attributes`, plus 1. A node's first attribute is not in it. */
    struct map attribute_numbers;
    struct {
        struct span texts[STRING_BATCH];
        inlay_node nodes[STRING_BATCH];
        size_t count;
    } waiting_names;
};

/* How far ahead of a pass over the nodes their strings are prefetched. */
enum { STRINGS_AHEAD = 24 };

#endif
