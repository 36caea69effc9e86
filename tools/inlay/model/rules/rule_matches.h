/* Which of a script's rules concern a call that a script lists. */
#ifndef INLAY_MODEL_RULES_RULE_MATCHES_H
#define INLAY_MODEL_RULES_RULE_MATCHES_H

#include "model/method_index.h"

/* Whether a call meets a rule's `via`, `depth` and `guard`. */
bool node_is_on_path(struct method_index *script, inlay_node call, const inlay_rule *rule);

/* Whether a node is a call that meets all of a rule. An entry for any offset is at none that a rule gives. */
bool rule_selects(struct method_index *script, inlay_node node, const inlay_rule *rule);

struct listed_call {
    struct method_index *script;
    inlay_node node;
    inlay_subject root, callee;
    uint32_t offset;
    bool at_any_offset; /* the entry stands for every call of its callee, so a rule's offset always fits */
};

struct listed_call describe_for_rules(struct method_index *script, inlay_node call);

/* Starts as {0}, and may be used for one call after another. The caller frees `numbers`. */
struct rule_matches {
    uint32_t *numbers; /* ascending */
    size_t count, capacity;
};

void rules_find_all(struct rule_matches *matches, const inlay_table *rules, const struct listed_call *call);

/* The verdict of the last rule that matches, or INLAY_UNLISTED. */
uint32_t rules_verdict(const inlay_table *rules, const struct listed_call *call);

#endif
