/*
 * A rule whose patterns are lists matches as soon as one item does, which would hide a misspelt or outdated
 * one. Its *parts* are the same rule with one item in place of a list, so that each can be required to match.
 */
#ifndef INLAY_MODEL_RULES_RULE_PARTS_H
#define INLAY_MODEL_RULES_RULE_PARTS_H

#include "model/names/name_index.h"

struct rule_part {
    inlay_rule rule;
    char *item; /* the rule's callee or its root; NULL for the whole rule */
};

/* Each whole rule, followed by its parts. Starts as {0}. */
struct rule_parts {
    struct rule_part *items;
    size_t count, capacity;
};

/* The rule's strings must outlive the parts. */
void rule_parts_add(struct rule_parts *parts, const inlay_rule *rule, struct name_index *names);
void rule_parts_free(struct rule_parts *parts);

#endif
