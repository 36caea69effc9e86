/* Finding the rules that can match a call, through the index that rule_index.h describes. */
#ifndef INLAY_TABLE_RULES_RULE_SEARCH_H
#define INLAY_TABLE_RULES_RULE_SEARCH_H

#include "table/rules/path.h"

/* The last rule that matches the call, counted from 1, or 0. `path` may be NULL if the table has no paths. */
uint32_t inl_last_matching_rule(const inlay_table *table, struct subject *root, struct subject *callee,
                                uint32_t offset, const struct path *path);

#endif
