/* How the CPU time of a method or of some calls changed between two sampled recordings. */
#ifndef INLAY_COMPARE_TIME_CHANGES_H
#define INLAY_COMPARE_TIME_CHANGES_H

#include "compare/alignment.h"

struct time_scale {
    bool is_known;   /* both scripts have samples, of lengths that can be compared */
    bool has_stacks; /* so inlines have a time too, and the unit is seconds; else it is samples */
    double per_sample[SIDES];
};

struct time_scale time_scale_of(const struct alignment *scripts);

/* Starts as all zeros. */
struct time_change {
    bool is_known;
    double samples[SIDES];
    double doubtful[SIDES]; /* those of `samples` that may belong to the code around an inline instead */
};

/* Adds the samples of the whole run. */
void time_add_run(struct time_change *change, const struct alignment *scripts);

/*
 * Adds a root's code, and all that it calls at and inside the sites that only one script inlines. That is the
 * same work in both scripts, wherever it was compiled.
 */
void time_add_root(struct time_change *change, const struct alignment *scripts, uint32_t root);

/* Adds a call, inlined or not, with all that it calls. The scripts must have stacks. */
void time_add_site(struct time_change *change, const struct alignment *scripts, uint32_t site);

/* One side's time, in the unit of the scale. */
double time_of_side(const struct time_scale *scale, const struct time_change *change, enum side side);

/* The size of a change, for ranking. It is 0 if it is not known, or could be the chance of sampling. */
double time_change_weight(const struct time_scale *scale, const struct time_change *change);

#endif
