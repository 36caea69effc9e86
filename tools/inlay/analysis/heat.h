/* Where the CPU time of a sampled run went. */
#ifndef INLAY_ANALYSIS_HEAT_H
#define INLAY_ANALYSIS_HEAT_H

#include "inlay.h"

/* With fewer, a share of a few percent may be no more than chance. */
enum { ENOUGH_SAMPLES = 200 };

/* Counts of samples. All are 0 for a script that has none. */
struct heat {
    uint64_t all;
    uint64_t optimised, unoptimised; /* in the script's roots */
    uint64_t outside;                /* in precompiled or native code */
};

struct heat heat_of_run(const inlay_table *table);

/* A number of samples as a part of the run, from 0 to 1. compilation_samples gives those of a node. */
double heat_share(const struct heat *heat, uint64_t samples);

#endif
