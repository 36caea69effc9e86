/* What to do about a refusal. */
#ifndef INLAY_ANALYSIS_ADVICE_H
#define INLAY_ANALYSIS_ADVICE_H

#include "analysis/refusals.h"
#include "model/names/exact_patterns.h"

struct advice {
    const char *change; /* to the source or the settings, in full sentences; or NULL */
    /* Together these are worth a measurement. Their patterns belong to the maker of patterns. */
    inlay_rule rules[2];
    size_t rule_count;
};

/* If a filter has left sites of the callee in only one root method, the rule keeps to that method. */
struct advice advice_for(struct pattern_maker *patterns, const struct refusal *refusal, bool is_filtered);

/* The `change` alone. Refusals with the same cure get the same pointer. */
const char *advice_change(const inlay_table *table, const struct refusal *refusal);

/*
 * Only a force directly in a root is exempt from the budget, so the cure makes the call such a one. To veto
 * some other large inline is no cure: that inline is then compiled alone, with a budget that is as small as
 * its own code. The exception is the first unforced inline above a chain of forces, since such a chain uses
 * up no budget once it starts in the root.
 */
struct budget_cure {
    inlay_node vetoed, forced; /* an inline above the call, and the call; either may be INLAY_NONE */
};

/* Both are INLAY_NONE if nothing would pay. `has_sibling`: the budget also refused another call of its
 * parent. */
struct budget_cure budget_cure_for(struct method_index *script, inlay_node call, const struct cause *cause,
                                   bool has_sibling);

/* These rules have no callee if no pattern can name what they need. */

/* Forces every call of the callee, as an attribute on it would. */
inlay_rule force_of_callee(struct pattern_maker *patterns, inlay_node call);

/* Vetoes the calls of an inline's method in its root. */
inlay_rule veto_in_root(struct pattern_maker *patterns, inlay_node inlined);

#endif
