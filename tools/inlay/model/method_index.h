/*
 * What a script says of a method elsewhere. A call that was not inlined has no calls below it, and its name
 * may be missing or lack the signature; but its callee is usually compiled as a root, or inlined at another
 * site.
 */
#ifndef INLAY_MODEL_METHOD_INDEX_H
#define INLAY_MODEL_METHOD_INDEX_H

#include "inlay.h"

/* Starts with only `table` set, and is built when first needed. */
struct method_index {
    const inlay_table *table;
    struct same_method *by_node;
    struct method_traits *traits;
    struct call_history *histories; /* by node; analysis/forces.c fills it */
    struct node_origin *origins;    /* by node; model/origins.c fills it */
};

/* The key of a method within one script, or 0 if it has no identity. */
uint64_t method_key(inlay_method method);

/* A root or inline of the same method as `node`, if possible a root that lists calls; or INLAY_NONE. */
inlay_node method_body(struct method_index *index, inlay_node node);

/* A node's entry, with the fullest name that the script has for its method, and the hash of that name. */
inlay_entry method_entry(struct method_index *index, inlay_node node);

/* What all the entries of a node's method say of it together. */
struct method_traits {
    uint32_t il_size; /* 0 if not known */
    bool has_force_attribute;
    uint32_t modifiers;            /* of facts.h; 0 if they were not read */
    bool has_noinline_attribute;   /* it is among those */
    bool lacks_noinline_attribute; /* the compiler has considered it at some call */
    /* The refusal that INLAY_REASON_NOINLINE stands for at later calls, and the name of its root; or NULL. */
    const char *cached_reason, *cached_in;
    const char *cached_for; /* the override that was refused there in its place, or NULL */
};

struct method_traits method_traits(struct method_index *index, inlay_node node);

/* A call's reason, or NULL. A refusal that the runtime had cached is traced to its first reason. */
const char *method_cause(struct method_index *index, inlay_node call);

/* The node's own size, or else that of its traits. */
uint32_t method_il_size(struct method_index *index, inlay_node node);

/* What patterns are tried on: a node's identity, its fullest name and its assembly. */
inlay_subject node_subject(struct method_index *index, inlay_node node);
bool node_matches(struct method_index *index, inlay_node node, const char *pattern);

void method_index_free(struct method_index *index);

#endif
