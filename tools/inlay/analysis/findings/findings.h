/*
 * What is worth changing in a sampled program, as far as its recording shows. `why`, `tune` and the page all
 * take their advice from here. A recording with no samples has no findings.
 */
#ifndef INLAY_ANALYSIS_FINDINGS_FINDINGS_H
#define INLAY_ANALYSIS_FINDINGS_FINDINGS_H

#include "analysis/findings/finding.h"
#include "model/method_index.h"

struct findings {
    struct finding *items; /* the worthwhile ones and then the rest, each by likely gain */
    size_t count;
    size_t worthwhile; /* how many of those are worth a user's time; the rest are only worth a search's */
    struct strings texts;
};

/*
 * `chosen` is a selection's, or NULL for every node. The result borrows from the script's table, and takes
 * time in proportion to its size.
 */
struct findings findings_find(struct method_index *script, const bool *chosen);
void findings_free(struct findings *findings);

/* Whether two findings, perhaps of different cases, would be tested alike. */
bool findings_have_one_cure(const struct finding *one, const struct finding *other);

/*
 * The first `top` worthwhile findings of several lists, with each cure once: the first of every list, then
 * the second, and so on. The caller frees only the items, which borrow from the lists.
 */
struct findings findings_distinct(const struct findings *lists, size_t count, size_t top);

#endif
