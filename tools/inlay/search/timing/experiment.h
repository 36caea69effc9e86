/* Running a program with a script and without, to see what the script does to its code. */
#ifndef INLAY_SEARCH_TIMING_EXPERIMENT_H
#define INLAY_SEARCH_TIMING_EXPERIMENT_H

#include "search/timing/refused_forces.h"
#include "search/timing/stopwatch.h"

enum { MAX_DISASSEMBLED_METHODS = 20 };

/* Starts with only `scripts` set. */
struct experiment {
    const inlay_table *scripts[SIDES]; /* the baseline, and the change */
    inlay_table *recordings[SIDES];
    bool has_two_programs; /* the sides differ in their commands, and perhaps not in their scripts */
    struct changes changes;
    struct refused_forces refused;
    /* For each of the first changed methods, its code, or NULL if that run did not compile it. */
    char *listings[MAX_DISASSEMBLED_METHODS][SIDES];
    size_t listing_count;
};

/* Records and samples both sides, and finds the changes. `show_audit` gets the new side's run, and may be
 * NULL. */
bool experiment_find_changes(struct experiment *experiment, struct stopwatch *stopwatch,
                             void (*show_audit)(const struct run *run));

/* Its two steps, for a caller that has more to do around each run. */
bool experiment_record(struct experiment *experiment, struct stopwatch *stopwatch, enum side side,
                       void (*show_audit)(const struct run *run));
void experiment_compare(struct experiment *experiment, const struct stopwatch *stopwatch);

/* Whether the changes could show in a time. */
bool experiment_is_worth_timing(const struct experiment *experiment);

/* Runs both sides once more, for the listings. */
bool experiment_disassemble(struct experiment *experiment, struct stopwatch *stopwatch);

void experiment_free(struct experiment *experiment);

#endif
