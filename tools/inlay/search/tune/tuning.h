/* The whole of `tune`: sampling a program, searching with real runs, and making a script of the result. */
#ifndef INLAY_SEARCH_TUNE_TUNING_H
#define INLAY_SEARCH_TUNE_TUNING_H

#include "search/timing/comparison.h"
#include "search/timing/experiment.h"
#include "search/tune/candidates.h"
#include "search/tune/case_trials.h"
#include "search/tune/rule_search.h"

/* Rules under which the program misbehaved. */
struct fault {
    rule_set rules;
    bool repeats;
    char *symptom;     /* "exited with 3" */
    char *output_tail; /* or NULL */
};

/* Starts with only the first group of members set, and perhaps some candidates. */
struct tuning {
    struct stopwatch *stopwatch;
    const inlay_table *baseline;
    void (*progress)(const struct tuning *tuning, double share_done, rule_set best,
                     const struct speedup *confirmation);
    void (*warn_of_no_samples)(const struct host *host);
    void (*warn_of_little_time)(const struct tuning *tuning);
    bool will_disassemble; /* time is kept for experiment_disassemble */

    /* Set by the first run. */
    double run_seconds;
    double advised_seconds; /* for a fair trial of every candidate */
    double counted_until;   /* the search has been charged for the time up to this moment */

    struct candidates candidates;
    struct search_result result;
    struct comparison comparison; /* the confirmation */
    rule_set tallied;             /* the rules of the runs that its new side has the allocations of */
    struct case_trials trials;    /* if a harness is in use */
    struct fault *faults;
    size_t fault_count, fault_capacity;
    struct fault latest; /* the last failure, which is yet to be traced */

    /* After a confirmed gain: the best rules, and what they change. */
    inlay_table *script;
    struct experiment experiment;
};

/* Returns false if the stopwatch stopped. The result then has the best rules so far. */
bool tuning_run(struct tuning *tuning);

/* Rules that harm some case are a gain only if the mean of all cases is confirmed. */
bool tuning_has_gain(const struct tuning *tuning);

/* The best rules, with a note of what they gained or that they are unconfirmed; or NULL and an error. */
inlay_table *tuning_noted_script(const struct tuning *tuning, inlay_error *error);

void tuning_free(struct tuning *tuning);

#endif
