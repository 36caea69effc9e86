/* The patterns that name a script's methods, for a user who has begun to type one. */
#ifndef INLAY_ANALYSIS_METHOD_PATTERNS_H
#define INLAY_ANALYSIS_METHOD_PATTERNS_H

#include "inlay.h"

struct pattern_list {
    char **items; /* sorted, each once */
    size_t count;
};

/*
 * Each "Class:Method" that begins with `start`, without type arguments. The class has its namespace only if
 * `start` fits no other way.
 */
struct pattern_list patterns_starting_with(const inlay_table *table, const char *start, bool roots_only);

void pattern_list_free(struct pattern_list *list);

#endif
