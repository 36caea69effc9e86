/* Turning a source line into the rules that a compiler can follow, which name a caller and an offset. */
#ifndef INLAY_MODEL_RULES_LINE_RULES_H
#define INLAY_MODEL_RULES_LINE_RULES_H

#include "model/names/exact_patterns.h"

struct source_line {
    const char *file; /* its path, or the end of that from a folder on; NULL for no line */
    uint32_t number;
};

/* It owns its rules' strings. Starts as {0}. */
struct rule_list {
    inlay_rule *items;
    size_t count, capacity;
};

void rule_list_add(struct rule_list *list, const inlay_rule *rule);
void rule_list_free(struct rule_list *list);

bool script_has_lines(const inlay_table *table);

/*
 * Adds a rule for each place on the line where the recording has a call that `rule` selects. Fails if there
 * is none, or if several files have that name; it then adds nothing, and the error says why. With no line, it
 * adds the rule as it is.
 */
bool line_rules_add(struct rule_list *list, struct pattern_maker *recording, const inlay_rule *rule,
                    struct source_line line, inlay_error *error);

#endif
