/* What to do about a refusal. */
#ifndef INLAY_ANALYSIS_ADVICE_H
#define INLAY_ANALYSIS_ADVICE_H

#include "analysis/refusals.h"
#include "model/names/exact_patterns.h"

struct advice {
    const char *change; /* to the source or the settings, in full sentences; or NULL */
    /* A rule that is worth a measurement, unless `callee` is NULL. `root` may be NULL. */
    uint32_t verdict;
    const char *callee, *root; /* they belong to the maker of patterns */
};

/* If a filter has left sites of the callee in only one root method, the rule keeps to that method. */
struct advice advice_for(struct pattern_maker *patterns, const struct refusal *refusal, bool is_filtered);

/* The `change` alone. Refusals with the same cure get the same pointer. */
const char *advice_change(const inlay_table *table, const struct refusal *refusal);

#endif
