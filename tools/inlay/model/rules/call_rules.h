/* The rule that selects one call of a script and no other. */
#ifndef INLAY_MODEL_RULES_CALL_RULES_H
#define INLAY_MODEL_RULES_CALL_RULES_H

#include "model/names/exact_patterns.h"

/* Starts with only `patterns.script` set, and is built when first needed. */
struct rule_maker {
    struct pattern_maker patterns;
    struct call_facts *facts; /* by node */
    struct keyed *calls;      /* by root method and the callee's name */
    struct keyed *places;     /* by the whole path from the root method */
    size_t call_count;
};

/* A rule cannot name a compilation, so a call is the same in each compilation of its root that has its path.
 */
struct call_rule {
    inlay_rule rule; /* it has no verdict; `callee` is NULL if no pattern can name the call or its root */
    bool is_exact;   /* if not, the script has another call that no rule can tell from it */
};

/*
 * It has no condition that it could do without, and prefers names to offsets, which a rebuild moves. Its
 * `via` belongs to `strings`, and its patterns to the maker.
 */
struct call_rule call_rule(struct strings *strings, struct rule_maker *maker, inlay_node call);

void rule_maker_free(struct rule_maker *maker);

#endif
