/* Giving a recording of rebuilt code the decisions of an older script. */
#ifndef INLAY_COMPARE_REBASE_H
#define INLAY_COMPARE_REBASE_H

#include "compare/carried_rules.h"

/* Something that the user should hear of. */
struct rebase_event {
    enum rebase_event_kind {
        REBASE_FORCED, /* a call that the new script did not inline */
        REBASE_VETOED,
        REBASE_LOST_METHOD, /* one of the old script's, which the new one lacks */
        REBASE_LOST_CALL,
        REBASE_DOUBT, /* the calls of one callee changed, so their decisions were not carried */
        REBASE_EVENT_KINDS
    } kind;
    uint32_t row;
};

struct rebase {
    struct alignment scripts;
    struct carried_rules rules;
    inlay_table *result; /* NULL if the scripts have no method in common, or a rule cannot be carried */
    struct rebase_event *events;
    size_t event_count, event_capacity;
    uint64_t old_methods, paired_methods;
    uint64_t carried; /* decisions */
};

/* The caller frees the rebase, also after a failure. */
bool rebase_script(struct rebase *rebase, const inlay_table *old, const inlay_table *new,
                   name_keys_function *name_keys, inlay_error *error);

void rebase_free(struct rebase *rebase);

#endif
