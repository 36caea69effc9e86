/* What a search for rules is given, and what it finds. */
#ifndef INLAY_SEARCH_TUNE_SEARCH_REQUEST_H
#define INLAY_SEARCH_TUNE_SEARCH_REQUEST_H

#include "search/timing/speedup.h"
#include "search/tune/effects.h"

/* Two runs, the first of which starts first. The caller sets `rules`. */
struct tried_pair {
    rule_set rules[2];
    double costs[2]; /* logarithms */
    bool failed[2];  /* never with no rules */
    double seconds;
    bool is_wrong[2]; /* the failure is a wrong result */
};

struct rule_search {
    /* Returns false to stop the search. */
    bool (*time_pair)(void *user, struct tried_pair *pair);
    /* Called once, about halfway. It may raise `*count`, and returns false to stop the search. */
    bool (*add_rules)(void *user, rule_set best, size_t *count, double *seconds);
    /* These rules made the latest failing run fail. If that `repeats`, one of them is not used again. */
    void (*report_fault)(void *user, rule_set rules, bool repeats);
    /* `confirmation` is NULL until that begins. This may be NULL. */
    void (*progress)(void *user, double share_done, rule_set best, const struct speedup *confirmation);
    void *user;
    size_t count;        /* of rules; those that are likelier to help come first */
    struct effort limit; /* only to trace a failure is its time exceeded */
    uint64_t seed;
};

struct search_result {
    rule_set best;                 /* so far, if the search was stopped */
    double gains[MAX_TUNED_RULES]; /* estimates that order the rules, and are too hopeful to report */
    size_t pairs;                  /* before the confirmation */
    struct speedup confirmation;   /* it has no pairs if there was nothing to confirm */
    rule_set distrusted;           /* these seemed to help, but were on in unexplained failures */
    bool is_long_shot;             /* no rule was likely to help, so `best` has the most promising */
    bool is_settled;               /* no rule was left in doubt, so more time would have changed nothing */
};

#endif
