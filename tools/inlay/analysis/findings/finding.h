/* One thing that may be worth changing, with its evidence and its cure. */
#ifndef INLAY_ANALYSIS_FINDINGS_FINDING_H
#define INLAY_ANALYSIS_FINDINGS_FINDING_H

#include "model/source.h"

enum { MOST_RULES_OF_A_FINDING = 4 };

/* A smaller part of the run is hard to measure, and seldom survives a measurement. */
#define WORTHWHILE_GAIN 0.03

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
    bool is_timed_exactly; /* its time is from a clock, and not from samples */
    bool is_worthwhile;    /* it is likely to gain WORTHWHILE_GAIN, even if its samples were lucky */

    /* Together, these test the cure. With none, it needs a change to the source or the settings. */
    inlay_rule rules[MOST_RULES_OF_A_FINDING];
    size_t rule_count;
};

#endif
