/*
 * IL aliasing. The JIT never says where a call is, but it asks the runtime about each token that it reads. So
 * the root and each candidate get their own copy of their IL, in which a token is an index into a table of
 * sites. The question then names the site, and the real token is put back before the runtime sees it.
 */
#ifndef INLAY_CORECLR_IL_ALIASES_H
#define INLAY_CORECLR_IL_ALIASES_H

#include "call_tree.h"

/* To initialise it, set `arena` and zero the rest. */
struct aliases {
    struct arena *arena;
    struct site **sites;
    uint32_t count, capacity;
};

/* Gives `body` the aliased copy. If memory runs out it keeps its own IL. */
void aliases_rewrite(struct aliases *aliases, struct call *owner, struct method_body *body);

/* Marks a body's signatures, so that the JIT's questions about arguments and locals identify `owner`. */
void aliases_tag(struct aliases *aliases, struct call *owner, struct method_body *body);

/* The site that an alias or a tag stands for, or NULL for any other token. */
struct site *aliases_site(const struct aliases *aliases, uint32_t token);

#endif
