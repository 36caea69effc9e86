/* Finding the inlines that make a command fail: checking both ends, searching, and testing the cure. */
#ifndef INLAY_SEARCH_BISECT_BISECTION_H
#define INLAY_SEARCH_BISECT_BISECTION_H

#include "search/bisect/trial.h"
#include "search/bisect/trial_scripts.h"

/* Only listed inlines can be suspects. */
#define ADVICE_TO_LIST_INLINES                                                                               \
    "list those inlines with 'inlay replay SCRIPT --record FULL -- COMMAND', and bisect FULL"

struct bisection;

struct bisection_request {
    const inlay_table *failing;
    const inlay_table *good; /* or NULL */
    bool by_callee;
    /* Gets each failing script that is the smallest yet, so that nothing is lost however the search ends. */
    bool (*save)(void *user, const inlay_table *script, inlay_error *error);
    void *user;
    /* Progress. `what` describes the trial; if it passes while it `lacks_a_root`, it counts as skipped. */
    void (*trial_ended)(const struct bisection *bisection, const char *what, enum result result);
    /* The last trial failed without the roots that were absent from the one before, so that one passes. */
    void (*absent_roots_ruled_out)(const struct bisection *bisection);
};

/* A trial of the whole script with the culprits undone. */
struct cure {
    bool everywhere; /* at every site of their callees, not only where they were found */
    enum result result;
    bool is_untested; /* it was skipped because the culprits' callers were not optimised */
};

/* Why there is nothing to search. */
enum bisection_obstacle {
    OBSTACLE_ROOT_ABSENT, /* one end passed, but did not optimise the suspects' roots */
    OBSTACLE_END_SKIPPED, /* the command skipped one end */
    OBSTACLE_SCRIPT_PASSES,
    OBSTACLE_NO_SUSPECT_OPTIMISED, /* the script passes, and no suspect's root was optimised */
    OBSTACLE_BASELINE_FAILS,
    OBSTACLE_SUSPECTS_PASS /* the script fails, but its suspects alone do not */
};

/* Starts with only `request` and the first members of `trials` set. */
struct bisection {
    struct bisection_request request;
    struct trials trials;

    struct trial_scripts trial_scripts;
    const char *noun; /* what a suspect is called */
    struct blame blame;
    uint32_t
        inner_culprit; /* what the search found, if the blame went to an inline around it; or NO_SUSPECT */
    bool *best;        /* by suspect: the smallest failing trial */
    uint32_t best_count;
    bool has_saved;
    struct cure cures[2];
    size_t cure_count;
    enum bisection_obstacle obstacle;

    bool *applied;              /* by suspect: the trial that is being made */
    bool lacks_a_root;          /* the last trial was skipped for that reason */
    bool lacked_a_suspect_root; /* the same of any trial that the search had to go round */
    unsigned trial_count;
};

enum bisection_result {
    BISECTION_FOUND,
    BISECTION_HIDDEN,    /* skipped trials hide a culprit */
    BISECTION_NO_SEARCH, /* `obstacle` says why */
    BISECTION_STOPPED    /* `trials` says why */
};

/* The second follows BISECTION_FOUND, and returns false if it is stopped. */
enum bisection_result bisection_search(struct bisection *bisection);
bool bisection_test_cures(struct bisection *bisection);

void bisection_free(struct bisection *bisection);

#endif
