/* Which of a script's rules concern a call that a script lists. */
#ifndef INLAY_MODEL_RULE_MATCHES_H
#define INLAY_MODEL_RULE_MATCHES_H

#include "inlay.h"

struct listed_call {
    inlay_subject root, callee;
    uint32_t offset;
    bool at_any_offset; /* the entry stands for every call of its callee, so a rule's offset always fits */
};

/* Starts as {0}, and may be used for one call after another. The caller frees `numbers`. */
struct rule_matches {
    uint32_t *numbers; /* ascending */
    size_t count, capacity;
};

void rules_find_all(struct rule_matches *matches, const inlay_table *rules, const struct listed_call *call);

/* The verdict of the last rule that matches, or INLAY_UNLISTED. */
uint32_t rules_verdict(const inlay_table *rules, const struct listed_call *call);

#endif
