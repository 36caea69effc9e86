/* The checks of `expect` that need no list of names. Each looks at the final compilations of a recording. */
#ifndef INLAY_ANALYSIS_GUARDS_H
#define INLAY_ANALYSIS_GUARDS_H

#include "analysis/heat.h"
#include "model/method_index.h"

struct guard {
    enum guard_kind {
        GUARD_FORCED, /* every call of a method whose source forces it was inlined */
        GUARD_HOT     /* no callee that is still called has over `share` of the time */
    } kind;
    double share;
    const char *root;   /* a pattern, or NULL for all */
    const char *callee; /* a pattern; or NULL for all, which to GUARD_FORCED are those of the program */
};

enum exemption {
    NOT_EXEMPT,
    EXEMPT_BY_EXPECTATION, /* another one says that the call must not be inlined */
    EXEMPT_BY_ATTRIBUTE,
    EXEMPT_LONG_RUNNING,
    EXEMPT_RECURSIVE,
    EXEMPT_WITHOUT_BODY
};

/* A call that was not inlined. To GUARD_HOT it stands for every call of its callee, and is the hottest. */
struct left_call {
    inlay_node call;
    const char *missed_target; /* if set, this is the callee, and `call` is the guess that it was not */
    double share;
    enum exemption exemption;
};

struct guard_result {
    /* A guard that nothing tested does not hold. */
    enum guard_outcome {
        GUARD_HOLDS,
        GUARD_BROKEN,
        GUARD_ROOT_NOT_COMPILED,
        GUARD_ROOT_UNOPTIMISED,
        GUARD_NOTHING_TO_TEST /* no marked method is called, or the roots have less than the share */
    } outcome;
    char *untested_root; /* the item of the pattern that one of those two outcomes is about, or NULL */
    struct left_call *left;
    size_t left_count, left_capacity, broken; /* `broken` counts those that are not exempt */
    bool is_too_large;                        /* with GUARD_ROOT_UNOPTIMISED: the root never will be */
    size_t calls;                             /* that GUARD_FORCED was tested on */
    size_t unoptimised;       /* the program's methods among the roots that it could not check */
    double unoptimised_share; /* the same for GUARD_HOT, as a part of the time */
    double outside_share;     /* of code that the recording lacks, unless the guard names roots */
};

/* The samples that a recording needs, for a callee with this share to stand out from chance. */
uint64_t guard_samples_needed(double share);

/* The calls that one of `rules` expects not to be inlined are exempt. */
struct guard_result guard_check(const struct guard *guard, const inlay_table *rules,
                                struct method_index *recording);
void guard_result_free(struct guard_result *result);

#endif
