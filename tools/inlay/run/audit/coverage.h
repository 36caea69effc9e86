/*
 * Whether a replay put its script to the test. Any two programs share the methods of their libraries, so only
 * the program's own show that the script is for it.
 */
#ifndef INLAY_RUN_AUDIT_COVERAGE_H
#define INLAY_RUN_AUDIT_COVERAGE_H

#include "run/run.h"

struct coverage {
    enum coverage_gap {
        GAP_NONE,
        GAP_ENTRY_POINT,     /* the run started somewhere else than the recording did */
        GAP_OWN_UNCOMPILED,  /* none of the program's own methods that the script lists was compiled */
        GAP_OWN_UNOPTIMISED, /* or none of those with calls was optimised */
        GAP_ALL_UNOPTIMISED  /* the script lists calls only in a library, and none of those was optimised */
    } gap;
    inlay_node example; /* a root of the script that was missed */
};

struct coverage coverage_of(const struct run *run);

#endif
