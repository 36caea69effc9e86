/* Making the steps of a rule's `via` choose the same inlined calls in rebuilt code. */
#ifndef INLAY_COMPARE_CARRIED_STEPS_H
#define INLAY_COMPARE_CARRIED_STEPS_H

#include "compare/carried_patterns.h"

/* Sets `*carried`, which the caller frees, whatever the fate. It is NULL if the rule has no steps. */
enum rule_fate steps_carry(struct pattern_carrier *carrier, const inlay_rule *old, char **carried);

#endif
