/* What differs between two scripts: inlines gained and lost, fallbacks and rules. */
#ifndef INLAY_COMPARE_DIFFERENCE_H
#define INLAY_COMPARE_DIFFERENCE_H

#include "compare/time_changes.h"
#include "model/filter.h"

/* A root whose inlines or fallbacks differ. */
struct changed_method {
    uint32_t row;
    uint32_t gained, lost;
    bool paired; /* both scripts have it */
    bool sized[SIDES];
    int64_t size[SIDES];     /* bytes of code */
    double share[SIDES];     /* of the CPU samples; 0 if the script has none */
    struct time_change time; /* known if it is paired */
};

struct difference {
    struct alignment scripts;
    const char *names[SIDES];
    bool *chosen;  /* by row: it passes the filter in either script; NULL with no filter */
    bool *skipped; /* by row: it is in a root whose tier the other run did not reach */
    bool *shown;   /* by row: it or a call below it differs */
    /* The paired come first; then the largest change in time, the hottest, and the largest in size. */
    struct changed_method *methods;
    size_t count;
    struct time_scale scale;
    bool rules_differ;
    bool fallbacks_differ; /* of the scripts, or of any root or inline that both have */

    /* Of paired methods: */
    uint64_t compared, changed, gained, lost;
    uint64_t by_guess;   /* of the gained and lost */
    uint64_t sized;      /* those changed whose size both scripts know */
    int64_t size[SIDES]; /* and their sum */
    /* Of every method that passes the filter, where one that did not change can hold one that did: */
    int64_t whole_size[SIDES];
    /* Of the others: */
    uint64_t only[SIDES], only_inlines[SIDES];
    uint64_t not_compared[SIDES]; /* the skipped roots, which `only` leaves out */
};

struct difference difference_make(const inlay_table *old, const inlay_table *new,
                                  name_keys_function *name_keys);

/*
 * The same for the roots and calls that pass a filter. With `only_final` it compares the code that both runs
 * ended with, and skips a method that only one took to its last tier. Returns false, with a note and
 * nothing to free, if a pattern matches nothing in either script.
 */
bool difference_make_filtered(struct difference *difference, const inlay_table *old, const inlay_table *new,
                              name_keys_function *name_keys, const struct filter *filter,
                              struct notes *notes);
void difference_free(struct difference *difference);

/* The release of the compiler that a side was recorded with, or NULL. It is not escaped. */
const char *difference_release(struct strings *strings, const struct difference *difference, enum side side);

/* Whether both releases are known, and are not the same. */
bool difference_changes_release(const struct difference *difference);

/* Whether the scripts list methods, but none of them was compared. */
bool difference_compared_nothing(const struct difference *difference);

/* 1 for an inline gained, -1 for one lost, else 0. */
int row_change(const struct row *row);

/* The same, but 0 for a row that is skipped, or that the filter leaves out. */
int difference_change(const struct difference *difference, uint32_t row);

/* The larger of the two shares of the samples that the row's root has. */
double difference_share(const struct difference *difference, uint32_t row);

/* A side's reason for a call, or else words of our own such as "not listed". It is not escaped. */
const char *difference_reason(const struct difference *difference, uint32_t row, enum side side);

/* The same, but a refusal that the runtime had cached is traced to its first reason. */
const char *difference_cause(struct difference *difference, uint32_t row, enum side side);

/* Whether the row's own call is a guard's target on one side, and the other side has no such guard. */
bool difference_changes_guess(const struct difference *difference, uint32_t row);

/* Whether that holds for the row or for a call above it, so that its change is no change of decision. */
bool difference_follows_guess(const struct difference *difference, uint32_t row);

/* The next shown row directly below `parent`, after row `after`; or 0. Start with `after` = `parent`. */
uint32_t difference_next(const struct difference *difference, uint32_t parent, uint32_t after);

/* The fallback that decides the unlisted calls in a row, or in row 0 those of the whole script. */
inlay_fallback difference_fallback(const struct difference *difference, uint32_t row, enum side side);

/* Whether the script-wide fallbacks differ. A compiler's printout states none, so it agrees with any. */
bool difference_changes_script_fallbacks(const struct difference *difference);

/* Whether both scripts inline the row, and a fallback that is stated on it makes them differ. */
bool difference_changes_fallback(const struct difference *difference, uint32_t row);

#endif
