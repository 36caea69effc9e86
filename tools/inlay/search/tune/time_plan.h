/*
 * How a search shares its time out, so that the confirmation still fits when the search ends. Time is counted
 * here in pairs of runs.
 */
#ifndef INLAY_SEARCH_TUNE_TIME_PLAN_H
#define INLAY_SEARCH_TUNE_TIME_PLAN_H

#include "search/timing/speedup.h"

enum {
    BASELINE_PAIRS = 2,
    FEWEST_PAIRS_TO_SETTLE = 8,
    CONFIRMING_PAIRS = 5, /* these are set aside, unless that is over half of the time */
    /* With less time, no gain could be found and confirmed: one of the baseline, and two that search. */
    FEWEST_PLANNED_PAIRS = 3 + FEWEST_PAIRS_FOR_AN_INTERVAL
};

/* The pairs that give each of so many rules a fair trial, and confirm the best. */
double time_plan_advised_pairs(size_t rules);

/* Whether so many more pairs of the search leave the confirmation its part of `seconds`. */
bool time_plan_allows(struct effort spent, double seconds, double pairs);

#endif
