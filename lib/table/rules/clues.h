/*
 * A *clue* is a hash of something that a call must have for a rule to match it: a word of the callee's name,
 * a token, an offset. A call that has all of a rule's clues may still not match, but one that lacks any never
 * does.
 */
#ifndef INLAY_TABLE_RULES_CLUES_H
#define INLAY_TABLE_RULES_CLUES_H

#include "table/name.h"

/* In the order in which a search uses them, so the costly signature and path come last. */
enum clue_kind {
    CLUE_NONE,
    CLUE_TOKEN,           /* of the callee */
    CLUE_CALLEE,          /* a word of its name before the signature */
    CLUE_CALLEE_FRAGMENT, /* a few bytes in a row from a word, for the words that a wildcard touches */
    CLUE_ROOT,            /* a word or its token */
    CLUE_ROOT_FRAGMENT,
    CLUE_OFFSET,
    CLUE_SIGNATURE, /* a word of the callee's */
    CLUE_VIA,       /* a word or the offset of any inlined call that it is in */
    CLUE_KINDS
};

enum { CLUE_KIND_SHIFT = 28 };

static inline uint32_t make_clue(enum clue_kind kind, uint64_t value)
{
    return (uint32_t)kind << CLUE_KIND_SHIFT |
           (uint32_t)(value * UINT64_C(0x9e3779b97f4a7c15) >> (64 - CLUE_KIND_SHIFT));
}

static inline enum clue_kind kind_of_clue(uint32_t clue)
{
    return (enum clue_kind)(clue >> CLUE_KIND_SHIFT);
}

/* An array that drops what does not fit, and goes on counting. */
struct clues {
    uint32_t *items;
    size_t count, capacity;
};

static inline void add_clue(struct clues *clues, uint32_t clue)
{
    if (clues->count < clues->capacity)
        clues->items[clues->count] = clue;
    clues->count++;
}

/* These add all that a name has. */
void inl_add_words(struct clues *clues, enum clue_kind kind, struct span name);
void inl_add_fragments(struct clues *clues, enum clue_kind kind, struct span name);

/* Adds what any name must have to match this item of a pattern. The kind is CLUE_CALLEE, CLUE_ROOT or
 * CLUE_VIA. */
void inl_add_required_clues(struct clues *clues, enum clue_kind kind, struct span item);

#endif
