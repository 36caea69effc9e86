/* Matching the path to a call against a rule's `via`, `depth` and `guard`. inlay.h describes them. */
#ifndef INLAY_TABLE_RULES_PATH_H
#define INLAY_TABLE_RULES_PATH_H

#include "table/rules/pattern.h"

/* A call that a host has attempted. Attempts may move or vanish, so a compilation keeps these in an array. */
struct attempted_call {
    inlay_call call;
    uint32_t parent; /* its place in the array, counted from 1; 0 for the root */
};

/* The calls and the root that a call is in, the innermost first. They are sites or a host's attempts. */
struct ancestors {
    const inlay_site *site;
    const struct attempted_call *attempts;
    uint32_t place; /* as `parent` above */
    const inlay_call *root;
    const inlay_policy *policy;
    void *user;
};

struct ancestor_call {
    struct subject callee;
    uint32_t offset, flags;
    bool is_root;
};

/* Takes the innermost one, or returns false. */
bool inl_take_ancestor(struct ancestors *ancestors, struct ancestor_call *taken);

struct path {
    struct ancestors ancestors;
    uint32_t depth, flags; /* of the call itself */
};

bool inl_path_matches(const inlay_rule *rule, const struct path *path);

/* What is wrong with a rule's conditions on the path, or NULL. */
const char *inl_path_fault(const inlay_rule *rule);

/* For readers: adds a step to a `via`, or says what is wrong with it. The caller checks the buffer. */
const char *inl_append_step(struct buffer *via, struct span step);

/* For writers: takes the first step off a `via` that is not empty. */
struct span inl_take_step(struct span *via);

#endif
