/* Choosing part of a script by the patterns of --method and --callee. */
#ifndef INLAY_MODEL_FILTER_H
#define INLAY_MODEL_FILTER_H

#include "model/method_index.h"

/* A method passes if any pattern matches it. With no patterns, every method does. */
struct patterns {
    const char **items;
    size_t count;
};

struct filter {
    struct patterns methods; /* of roots */
    struct patterns callees;
};

/*
 * For each node, whether it is chosen: it is in a chosen method, and is or leads to a chosen call. The caller
 * frees the array. It is NULL, after a message, if some pattern matches nothing.
 */
bool *filter_nodes(const struct filter *filter, struct method_index *script);

/* A script of only the chosen roots, each with all its calls. */
inlay_table *filter_copy_methods(const inlay_table *table, const bool *chosen, inlay_error *error);

#endif
