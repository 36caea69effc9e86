/*
 * What is worth changing in a sampled program, as far as its recording shows. `why`, `tune` and the page all
 * take their advice from here. A recording with no samples has no findings.
 */
#ifndef INLAY_ANALYSIS_FINDINGS_FINDINGS_H
#define INLAY_ANALYSIS_FINDINGS_FINDINGS_H

#include "model/method_index.h"
#include "model/source.h"

enum { MOST_RULES_OF_A_FINDING = 4 };

/* Its texts are not escaped. */
struct finding {
    const char *kind;  /* the name of its diagnosis, such as "escape" */
    const char *title; /* the cause, in a clause that names the method */
    inlay_node root;   /* the compilation in which it costs the most */
    inlay_node node;   /* the call or the inline there, or that root again */
    struct source_place place;
    const char *evidence; /* what was observed, in full sentences */
    const char *cure;     /* what the user can do, in full sentences */

    /* These are parts of the run's CPU time, from 0 to 1. */
    double share; /* the time that it concerns */
    double gain;  /* what the cure is likely to save; it only ranks the finding unless `is_gain_known` */
    bool is_gain_known;

    /* Together, these test the cure. With none, it needs a change to the source or the settings. */
    inlay_rule rules[MOST_RULES_OF_A_FINDING];
    size_t rule_count;
};

struct findings {
    struct finding *items; /* by likely gain, the largest first */
    size_t count;
    size_t worthwhile; /* how many of those are worth a user's time; the rest are only worth a search's */
    struct strings texts;
};

/*
 * `chosen` is a selection's, or NULL for every node. The result borrows from the script's table, and takes
 * time in proportion to its size.
 */
struct findings findings_find(struct method_index *script, const bool *chosen);
void findings_free(struct findings *findings);

#endif
