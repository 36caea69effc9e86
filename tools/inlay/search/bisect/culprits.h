/*
 * Finding which of many suspects make a test fail. It knows nothing of scripts or processes.
 *
 * Suspects form a forest in depth-first order, and one can be applied only along with its parent. So every
 * prefix of them is a valid trial, and the shortest prefix that fails ends at a culprit, never at an ancestor
 * that it merely needs. If that culprit does not fail alone, it stays applied while the search finds the
 * next.
 */
#ifndef INLAY_SEARCH_BISECT_CULPRITS_H
#define INLAY_SEARCH_BISECT_CULPRITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum result { PASSES, FAILS, SKIPPED, STOPPED /* the search must end at once */ };

#define NO_SUSPECT UINT32_MAX

struct suspect {
    uint32_t parent; /* an earlier suspect, or NO_SUSPECT */
    uint64_t group;  /* suspects of one group are blamed as one */
};

struct culprit_search {
    const struct suspect *suspects;
    uint32_t count;
    /* `applied` has a flag for each suspect. The next culprit, if there is one, is one of `left`. */
    enum result (*test)(void *user, const bool *applied, uint32_t left);
    void *user;
};

struct suspect_list {
    uint32_t *items;
    size_t count;
};

struct blame {
    struct suspect_list culprits; /* in order; together they fail */
    struct suspect_list untested; /* if skips ended the search, the suspects among which it had got stuck */
    bool stopped;
};

/* The test must pass with no suspect applied, and fail with all. A culprit costs log2(count) + 1 tests. */
struct blame culprits_find(const struct culprit_search *search);
void blame_free(struct blame *blame);

#endif
