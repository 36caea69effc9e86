/* What the sampled instructions of one compilation spent their time on. */
#ifndef INLAY_ANALYSIS_TIME_CODE_COSTS_H
#define INLAY_ANALYSIS_TIME_CODE_COSTS_H

#include "model/time/time_tree.h"

/* The first three are parts of the code's own time, from 0 to 1. */
struct code_costs {
    double in_loops;
    double clearing_frame;   /* in the prolog */
    double in_spilled_loops; /* in innermost loops that both load and store one slot of the frame */
    uint32_t spilled_line;   /* of the compiled method: that of the hottest such loop, or 0 */
    uint32_t busy_bytes;     /* of the code outside loops that has samples in or near it */
    /* The offset of the first part of the code that the rest calls as a subroutine, or 0. */
    uint32_t subroutine;
};

/* All are 0 for a processor whose instructions are not known. */
struct code_costs code_costs_find(const struct time_tree *tree, const struct time_code *code);

#endif
