/*
 * The index of a table's rules, by their terms (terms.h). It is built in the heap when a table is made or an
 * image is opened, and never stored.
 *
 * A rule has a *posting* for each way in which it can match: for each item of its lists, and for an item that
 * can be a token as well as a name. A posting holds a few terms, the rarest of each kind first. Postings are
 * sorted by their terms, so those that start alike form a range, and the ranges form a tree of *branches*.
 * A search follows only the terms that the call has.
 */
#ifndef INLAY_TABLE_RULES_RULE_INDEX_H
#define INLAY_TABLE_RULES_RULE_INDEX_H

#include "base/map.h"
#include "table/layout.h"
#include "table/rules/terms.h"

enum {
    MAX_TERMS = 15,
    MAX_UNDIVIDED = 8 /* up to this many postings are tested one by one, and get no branch */
};

struct posting {
    uint32_t terms[MAX_TERMS]; /* then zeros, at least one */
    uint32_t rule;             /* descending among equal terms */
};

/* The postings that share their first few terms, in ranges by the kind of their next one. */
struct branch {
    uint32_t starts[TERM_KINDS + 1];
};

struct rule_index {
    struct buffer postings, branches; /* branch 0 has all the postings */
    struct map steps;                 /* from step_key to a step */
    bool has_via;                     /* some rule needs the ancestors of a call */
};

static inline uint64_t step_key(uint32_t branch, uint32_t term)
{
    return (uint64_t)branch << 32 | term;
}

/* A step leads to a branch, if its count is 0, or else to that many postings. Its target is the first. */
enum { STEP_TARGET_SHIFT = 4, STEP_COUNT_MASK = (1 << STEP_TARGET_SHIFT) - 1 };

/* After a failure the table may only be freed. */
inlay_status inl_rule_index_build(inlay_table *table, inlay_error *error);
void inl_rule_index_free(struct rule_index *index);

#endif
