/* Checks, with the library's own matching, that the rule offered for each call selects that call and no
 * other. */
#ifndef TESTS_SUPPORT_OFFERED_RULES_H
#define TESTS_SUPPORT_OFFERED_RULES_H

#include "inlay.h"

struct offered_rules {
    size_t calls;
    size_t exact;    /* the rule says that it is exact, and is */
    size_t declared; /* it says that it is not */
    size_t wrong;    /* it says that it is exact, but misses its call or selects another too */
    size_t with_via, with_offset, with_token;
};

/* Prints a line for each call to `list`, which may be NULL: "exact", "inexact" or "WRONG", and the rule. */
struct offered_rules offered_rules_check(const inlay_table *recording, FILE *list);

#endif
