/*
 * Making an old script's rules choose the same calls in rebuilt code, where offsets, tokens and the numbers
 * in the names of lambdas have moved. The evidence is the calls that the old script lists.
 */
#ifndef INLAY_COMPARE_CARRIED_RULES_H
#define INLAY_COMPARE_CARRIED_RULES_H

#include "compare/carried_patterns.h"

/* A rule becomes several if its calls have moved to different offsets. */
struct carried_rule {
    uint32_t source; /* the number of the old rule */
    enum rule_fate fate;
    inlay_rule rule; /* it owns its patterns */
};

struct carried_rules {
    struct carried_rule *items; /* in the old rules' order */
    size_t count, capacity;
    bool is_complete; /* every rule could be carried */
};

struct carried_rules carried_rules_make(struct alignment *scripts);
void carried_rules_free(struct carried_rules *rules);

#endif
