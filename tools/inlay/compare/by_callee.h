/*
 * A difference summed up by cause. A site is a call that changed in a caller that both scripts have; what
 * came or went inside it follows from that.
 */
#ifndef INLAY_COMPARE_BY_CALLEE_H
#define INLAY_COMPARE_BY_CALLEE_H

#include "compare/difference.h"

/* A sign that a callee's source is not the same in the two programs, and that this changed the decision. */
enum callee_edit { EDIT_NONE, EDIT_IL_SIZE, EDIT_FORCE_ATTRIBUTE, EDIT_NOINLINE_ATTRIBUTE };

/* The sites of one method, with all its instantiations. */
struct callee_change {
    char *name;  /* in full; but if it is generic, with no type arguments or signature */
    char *label; /* the same, with a namespace or signature only where another callee needs telling apart */
    uint32_t gained, lost;     /* sites */
    const struct keyed *sites; /* the index of each is its row */
    uint32_t inside;           /* the inlines that came or went inside them */
    bool by_guess; /* they changed because the compiler guessed another target for a virtual call */
    double share;  /* of the samples, in the hottest root with such a site */
    /* At its sites, with all that they call. Without stacks, it is that of the roots which have the sites. */
    struct time_change time;
    double weight; /* of that change */

    /* Of the commonest change in the commoner direction: */
    uint32_t row;               /* its hottest site */
    const char *reasons[SIDES]; /* as from difference_cause */
    enum callee_edit edit;
    bool limit_differs;      /* one release of the compiler finds it too large, and the other does not */
    uint32_t il_size[SIDES]; /* 0 if not known */
};

struct callee_changes {
    struct callee_change *items;
    size_t count;
    struct keyed *all_sites;
};

/*
 * The largest change in time comes first. Then edited callees come first, and guesses last. Otherwise the
 * order is by the net number of sites, since two runs of a tiered program gain and lose many by chance. The
 * difference must outlive the result.
 */
struct callee_changes difference_by_callee(struct difference *difference);
void callee_changes_free(struct callee_changes *changes);

#endif
