/* The change to a program's source that has the effect of a rule, where there is one. */
#ifndef INLAY_SEARCH_TUNE_REMEDY_H
#define INLAY_SEARCH_TUNE_REMEDY_H

#include "compare/pairing.h"
#include "model/source.h"

enum { MAX_REMEDY_PLACES = 8 };

/* A call that the user's code makes of a library, and that brings the vetoed callee into that code. */
struct wrapped_call {
    const char *callee; /* the method that the source names */
    const char *caller;
    struct source_place place;
    bool is_direct; /* if not, the vetoed callee is inlined further below */
};

struct remedy {
    const inlay_rule *rule;
    enum remedy_kind {
        REMEDY_UNKNOWN,
        REMEDY_ATTRIBUTE, /* on the callee, at `places` */
        REMEDY_WRAPPER,   /* around each of `calls`; it has the attribute */
        /* There is none. */
        REMEDY_NONE_FOR_NARROW_RULE, /* an attribute would apply at every call */
        REMEDY_NONE_FOR_LIBRARY_FORCE,
        REMEDY_NONE_INSIDE_LIBRARY /* the veto acts only where a library calls itself */
    } kind;
    const char *assembly;  /* of the callee, or NULL */
    const char *attribute; /* or NULL */
    /* A rule names every overload, and each needs the attribute. */
    struct source_place places[MAX_REMEDY_PLACES];
    size_t place_count;
    struct wrapped_call calls[MAX_REMEDY_PLACES]; /* the hottest first */
    size_t call_count;
    bool is_partial; /* the veto also acts in hot code that those calls do not cover */
};

/* The recordings are sampled, without the rule and with it. The result borrows from them. */
struct remedy remedy_find(const inlay_rule *rule, inlay_table *const recordings[SIDES]);

#endif
