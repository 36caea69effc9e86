/* Running bisect's command under a script, and reading its exit status as `git bisect run` does. */
#ifndef INLAY_SEARCH_BISECT_TRIAL_H
#define INLAY_SEARCH_BISECT_TRIAL_H

#include "run/run.h"
#include "search/bisect/suspect_roots.h"

/* Starts with only the first group of members set. */
struct trials {
    struct run_request request; /* but for its script */
    uint64_t repeats;           /* a trial passes only if this many runs do */
    struct suspect_roots suspect_roots;
    void (*warn_of_missed_processes)(const struct missed_processes *missed);

    uint64_t runs;
    char last_exit[64]; /* how the last run ended: "exit 1" */
    char *output_tail;  /* the end of its output, or NULL */
    bool has_warned_of_missed_processes, has_timed_out;
    /* After STOPPED, one of these says why. */
    int interruption;
    inlay_error error;
};

/* How often a trial is made before it is given up, if it passes while a required root is absent. */
enum { TRIAL_ATTEMPTS = 3 };

/* The caller has marked the required roots. Some may still be absent after a pass. */
enum result trial_run(struct trials *trials, const inlay_table *script);

void trials_free(struct trials *trials);

#endif
