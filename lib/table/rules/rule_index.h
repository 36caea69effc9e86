/*
 * The index of a table's rules, by their clues (clues.h). It is built in the heap when a table is made or an
 * image is opened, and never stored.
 *
 * A rule has a *card* for each way in which it can match: for each item of its lists, and for an item that
 * can be a token as well as a name. A card holds a few clues, the rarest of each kind first. Cards are
 * sorted by their clues, so those that start alike form a range, and the ranges form a tree of *branches*.
 * A search follows only the clues that the call has.
 */
#ifndef INLAY_TABLE_RULES_RULE_INDEX_H
#define INLAY_TABLE_RULES_RULE_INDEX_H

#include "base/map.h"
#include "table/layout.h"
#include "table/rules/clues.h"

enum {
    MAX_CLUES = 15,
    MAX_UNDIVIDED = 8 /* up to this many cards are tested one by one, and get no branch */
};

struct card {
    uint32_t clues[MAX_CLUES]; /* then zeros, at least one */
    uint32_t rule;             /* descending among equal clues */
};

/* The cards that share their first few clues, in ranges by the kind of their next one. */
struct branch {
    uint32_t starts[CLUE_KINDS + 1];
};

struct rule_index {
    struct buffer cards, branches; /* branch 0 has all the cards */
    struct map steps;              /* from step_key to a step */
    bool has_via;                  /* some rule needs the ancestors of a call */
};

static inline uint64_t step_key(uint32_t branch, uint32_t clue)
{
    return (uint64_t)branch << 32 | clue;
}

/* A step leads to a branch, if its count is 0, or else to that many cards. Its target is the first. */
enum { STEP_TARGET_SHIFT = 4, STEP_COUNT_MASK = (1 << STEP_TARGET_SHIFT) - 1 };

/* After a failure the table may only be freed. */
inlay_status inl_rule_index_build(inlay_table *table, inlay_error *error);
void inl_rule_index_free(struct rule_index *index);

#endif
