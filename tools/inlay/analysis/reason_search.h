/* Finding the reasons that a user means. */
#ifndef INLAY_ANALYSIS_REASON_SEARCH_H
#define INLAY_ANALYSIS_REASON_SEARCH_H

#include "dialects/reason.h"

struct reason_list {
    const struct reason **items; /* the caller frees this */
    size_t count;
};

/* Every reason, by kind and then alphabetically. */
struct reason_list reasons_all(const struct reason_table *table);

/*
 * Ignoring case, spacing and punctuation: the reason that `words` spell, or else those that contain them, or
 * else the longest one that they contain, as a line copied from a listing does.
 */
struct reason_list reasons_matching(const struct reason_table *table, const char *words);

/* The few reasons that are spelt most like `words`, the nearest first. There may be none. */
struct reason_list reasons_near(const struct reason_table *table, const char *words);

#endif
