/* Making a pattern choose the same methods in rebuilt code, where tokens and lambdas have been renumbered. */
#ifndef INLAY_COMPARE_CARRIED_PATTERNS_H
#define INLAY_COMPARE_CARRIED_PATTERNS_H

#include "base/strings.h"
#include "compare/alignment.h"
#include "model/names/exact_patterns.h"

enum rule_fate {
    RULE_CARRIED,
    RULE_UNUSED, /* it is kept as it is, since neither script lists a call of its callee */
    /* It cannot be carried: */
    RULE_WITHOUT_EVIDENCE, /* the old script lists no call that it decides */
    RULE_LOST,             /* the new script has no call that is clearly the one that it decided */
    RULE_AMBIGUOUS         /* in its new place it would decide another call too */
};

/* Starts with only `scripts` and the script of `new_names` set. The caller frees `renamed` and
 * `new_names`.
 */
struct pattern_carrier {
    struct alignment *scripts;
    struct pattern_maker new_names;
    uint32_t *renamed; /* the rows whose method has another number in its name; found when first needed */
    size_t renamed_count;
};

/* Sets `*carried`, which the caller frees, whatever the fate. A NULL pattern stays NULL. */
enum rule_fate pattern_carry(struct pattern_carrier *carrier, const char *pattern, char **carried);

#endif
