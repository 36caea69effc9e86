/*
 * What a script says of a method elsewhere. A call that was not inlined has no calls below it, and its name
 * may have no signature; but its callee is usually compiled as a root, or inlined at another site.
 */
#ifndef INLAY_CLI_METHOD_INDEX_H
#define INLAY_CLI_METHOD_INDEX_H

#include "inlay.h"

/* Starts as {table}, and is built when first needed. */
struct method_index {
    const inlay_table *table;
    inlay_node *bodies; /* by node */
};

/* The key of a method within one script, or 0 if it has no identity. */
uint64_t method_key(inlay_method method);

/* A root or inline of the same method as `node`, if possible a root that lists calls; or INLAY_NONE. */
inlay_node method_body(struct method_index *index, inlay_node node);

/* A node's entry, with a name that has its signature, and the hash of that, if the script knows them. */
inlay_entry method_entry(struct method_index *index, inlay_node node);

void method_index_free(struct method_index *index);

#endif
