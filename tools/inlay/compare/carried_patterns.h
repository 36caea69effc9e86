/* Making a pattern choose the same methods in rebuilt code, where tokens and lambdas have been renumbered. */
#ifndef INLAY_COMPARE_CARRIED_PATTERNS_H
#define INLAY_COMPARE_CARRIED_PATTERNS_H

#include "base/strings.h"
#include "compare/carried_rules.h"

/* Starts with only `scripts` set. The caller frees `renamed`. */
struct pattern_carrier {
    struct alignment *scripts;
    uint32_t *renamed; /* the rows whose method has another number in its name; found when first needed */
    size_t renamed_count;
};

/* Sets `*carried`, which the caller frees, whatever the fate. A NULL pattern stays NULL. */
enum rule_fate pattern_carry(struct pattern_carrier *carrier, const char *pattern, char **carried);

/* A pattern for a method of this name, as one item of a list. */
const char *pattern_for_name(struct strings *strings, const char *name);

#endif
