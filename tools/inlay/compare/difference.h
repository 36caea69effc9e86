/* What differs between two scripts: inlines gained and lost, fallbacks and rules. */
#ifndef INLAY_COMPARE_DIFFERENCE_H
#define INLAY_COMPARE_DIFFERENCE_H

#include "compare/alignment.h"

/* A root whose inlines or fallbacks differ. */
struct changed_method {
    uint32_t row;
    uint32_t gained, lost;
    bool paired; /* both scripts have it */
    bool sized[SIDES];
    int64_t size[SIDES]; /* bytes of code */
};

struct difference {
    struct alignment scripts;
    const char *names[SIDES];
    bool *shown;                    /* by row: it or a call below it differs */
    struct changed_method *methods; /* the paired first, and the largest change first */
    size_t count;
    bool rules_differ;
    bool fallbacks_differ; /* of the scripts, or of any root or inline that both have */

    /* Of paired methods: */
    uint64_t compared, changed, gained, lost;
    uint64_t by_guess;   /* of the gained and lost */
    uint64_t sized;      /* those changed whose size both scripts know */
    int64_t size[SIDES]; /* and their sum */
    /* Of the others: */
    uint64_t only[SIDES], only_inlines[SIDES];
};

struct difference difference_make(const inlay_table *old, const inlay_table *new,
                                  name_keys_function *name_keys);
void difference_free(struct difference *difference);

/* 1 for an inline gained, -1 for one lost, else 0. */
int row_change(const struct row *row);

/* Whether the row's own call is a guard's target on one side, and the other side has no such guard. */
bool difference_changes_guess(const struct difference *difference, uint32_t row);

/* Whether that holds for the row or for a call above it, so that its change is no change of decision. */
bool difference_follows_guess(const struct difference *difference, uint32_t row);

/* The next shown row directly below `parent`, after row `after`; or 0. Start with `after` = `parent`. */
uint32_t difference_next(const struct difference *difference, uint32_t parent, uint32_t after);

/* The fallback that decides the unlisted calls in a row, or in row 0 those of the whole script. */
inlay_fallback difference_fallback(const struct difference *difference, uint32_t row, enum side side);

/* Whether both scripts inline the row, and a fallback that is stated on it makes them differ. */
bool difference_changes_fallback(const struct difference *difference, uint32_t row);

#endif
