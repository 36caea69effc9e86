/*
 * Which of the roots that hold suspects each trial optimised. Under tiering that depends on timing, and a
 * trial that passes says nothing of a root that it did not optimise.
 */
#ifndef INLAY_SEARCH_WITNESSES_H
#define INLAY_SEARCH_WITNESSES_H

#include "run/run.h"
#include "search/lineup.h"

/* A root that holds suspects. The flags say in which runs it was optimised. */
struct witness {
    uint32_t row;
    bool in_this_trial, in_every_failure, in_a_pass;
    bool is_acquitted; /* the command has failed without its suspects */
    bool is_called;    /* the trial that is being made counts only if it optimises this root */
};

struct witnesses {
    const struct lineup *lineup;
    struct witness *items;
    uint32_t count;
    uint32_t *of_suspect; /* an index of `items` */
    struct keyed *by_root;
    bool is_tiered; /* some run has had tiers; until then, no witness is ever absent */
};

struct witnesses witnesses_make(const struct lineup *lineup);
void witnesses_free(struct witnesses *witnesses);

static inline struct witness *witness_of(const struct witnesses *witnesses, uint32_t suspect)
{
    return &witnesses->items[witnesses->of_suspect[suspect]];
}

/* Calls none, and forgets what the last trial optimised. */
void witnesses_begin_trial(struct witnesses *witnesses);

/* Takes note of a run that passed or failed. Its script need not list every root. */
void witnesses_observe(struct witnesses *witnesses, const struct run *run, enum result result);

/* Whether the trial needs it and has not optimised it. A root that a failure did without is not needed. */
bool witness_is_absent(const struct witnesses *witnesses, const struct witness *witness);
uint32_t witnesses_count_absent(const struct witnesses *witnesses);

/* Whether there are witnesses and the trial optimised none, with tiers or without. */
bool witnesses_are_all_absent(const struct witnesses *witnesses);

/* "App:Main() [tier1] and 2 other methods were never optimised", of at least one. It is temporary. */
const char *witnesses_describe_absent(const struct witnesses *witnesses);

#endif
