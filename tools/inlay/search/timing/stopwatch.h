/* Running the command of `try` and `tune`, to time it or to look at what it compiles. */
#ifndef INLAY_SEARCH_TIMING_STOPWATCH_H
#define INLAY_SEARCH_TIMING_STOPWATCH_H

#include "compare/pairing.h"
#include "run/run.h"
#include "search/output/hidden_speed.h"
#include "search/output/usual_output.h"
#include "search/timing/allocations.h"
#include "search/timing/built_files.h"
#include "search/timing/harness.h"
#include "search/timing/metric.h"
#include "search/timing/speedup.h"

/* How the two sides differ, apart from their scripts. If they do not, it is {0}. */
struct rivals {
    const inlay_table *baseline; /* the script of the old side; the new one's may say no more than it does */
    char *const *old_program;    /* the old side runs this in place of the request's */
    struct harness new_harness;  /* that of the request's program, if there is an old one */
    struct built_files *built;   /* those of a side are put back before it runs */
    struct host no_compiler;     /* for running those */
    bool needs_no_hook;          /* a run counts even if no compiler took part in it */
};

/* Starts with only the first group of members set. */
struct stopwatch {
    struct run_request request; /* but for its script; with no timeout, the first run sets one */
    struct rivals rivals;
    struct metric metric;
    struct harness harness; /* if it is in use, its figures take the place of the metric's */
    bool together;          /* the runs of a pair share one core at the same time */
    struct effort limit;
    bool keeps_to_limit; /* even while a comparison's mean is in doubt */
    uint64_t seed;
    void (*progress)(const struct speedup *so_far);
    void (*end_progress)(void);
    void (*warn_of_missed_processes)(const struct missed_processes *missed);

    struct usual_output usual;  /* learnt from the timed runs of the baseline */
    struct speed_watch numbers; /* read unless the metric is printed */
    char *changed_measurement; /* how one that never varied differs in the latest lap that was judged, or NULL
                                */
    bool has_own_timeout;
    bool has_explained;
    /* After a function has returned false, one of these says why. */
    int interruption;
    inlay_error error;
    bool program_failed; /* the error is the program's */
    bool change_failed;  /* that run was not of the baseline */
    char *output_tail;   /* the end of that run's output, or NULL */
};

/* One timed run. */
struct lap {
    const inlay_table *script;
    double value;              /* of the metric */
    struct case_result *cases; /* if a harness is in use; `value` is then their geometric mean */
    struct allocations allocated;
    struct printed printed[STREAMS]; /* of a run that succeeded under a change, without its metric */
    char *failure;                   /* "exited with 3", or NULL */
    char *output_mismatch;           /* once it is judged, how its output differs from the usual, or NULL */
    char *output_tail;               /* after a failure, the end of its output, or NULL */
};

/*
 * The baseline for a script, which may be NULL: it has the script's settings, and leaves every call to the
 * compiler. Scripts with no rule and no method are baselines to the functions below.
 */
inlay_table *stopwatch_baseline(const inlay_table *script, inlay_error *error);

/*
 * Times one or two laps, which start with only `script` set. A failure of the program is noted in its lap.
 * Returns false if nothing more can be run. The caller frees the laps in any case.
 */
bool stopwatch_time(struct stopwatch *stopwatch, struct lap *laps, size_t count, bool swapped);
void lap_free(struct lap *lap);

/* Sets a lap's `output_mismatch`, from what is known of the usual output by now. */
void stopwatch_judge_output(struct stopwatch *stopwatch, struct lap *lap);

/*
 * Runs the baseline again until it shows that what differed in the lap varies by itself, or has had a fair
 * chance to. That takes few runs if every run of the change differed. Returns false if nothing more can be
 * run.
 */
bool stopwatch_recheck(struct stopwatch *stopwatch, const inlay_table *baseline, struct lap *lap,
                       bool is_consistent);

/* Makes a lap's failure the stopwatch's error, and returns false. */
bool stopwatch_blame(struct stopwatch *stopwatch, struct lap *lap);

/*
 * Makes an untimed run, whose request the caller has taken from the stopwatch and changed. A failure of the
 * program is an error. The caller frees the run in any case.
 */
bool stopwatch_observe(struct stopwatch *stopwatch, struct run *run);

/* The same for a run that records. Returns the recording, which the caller frees, or NULL. */
inlay_table *stopwatch_record(struct stopwatch *stopwatch, struct run *run);

/* How long a later run will take, going by this one, which has been observed. */
double stopwatch_run_seconds(const struct stopwatch *stopwatch, const struct run *run);

/* Prepares for timing another change. What is known of the usual output stays. */
void stopwatch_forget_change(struct stopwatch *stopwatch);

void stopwatch_free(struct stopwatch *stopwatch);

#endif
