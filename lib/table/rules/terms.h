/*
 * As in a search engine, a *term* is what the index is keyed by. Here it is a hash of something that a call
 * must have for a rule to match it: a word of the callee's name, a token, an offset. A call that has all of a
 * rule's terms may still not match, but one that lacks any never does.
 */
#ifndef INLAY_TABLE_RULES_TERMS_H
#define INLAY_TABLE_RULES_TERMS_H

#include "table/name.h"

/* In the order in which a search uses them, so the costly signature and path come last. */
enum term_kind {
    TERM_NONE,
    TERM_TOKEN,           /* of the callee */
    TERM_CALLEE,          /* a word of its name before the signature */
    TERM_CALLEE_FRAGMENT, /* a few bytes in a row from a word, for the words that a wildcard touches */
    TERM_ROOT,            /* a word or its token */
    TERM_ROOT_FRAGMENT,
    TERM_OFFSET,
    TERM_SIGNATURE, /* a word of the callee's */
    TERM_VIA,       /* a word or the offset of any inlined call that it is in */
    TERM_KINDS
};

enum { TERM_KIND_SHIFT = 28 };

static inline uint32_t make_term(enum term_kind kind, uint64_t value)
{
    return (uint32_t)kind << TERM_KIND_SHIFT |
           (uint32_t)(value * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TERM_KIND_SHIFT));
}

static inline enum term_kind kind_of_term(uint32_t term)
{
    return (enum term_kind)(term >> TERM_KIND_SHIFT);
}

/* An array that drops what does not fit, and goes on counting. */
struct terms {
    uint32_t *items;
    size_t count, capacity;
};

static inline void add_term(struct terms *terms, uint32_t term)
{
    if (terms->count < terms->capacity)
        terms->items[terms->count] = term;
    terms->count++;
}

/* These add all that a name has. */
void inl_add_words(struct terms *terms, enum term_kind kind, struct span name);
void inl_add_fragments(struct terms *terms, enum term_kind kind, struct span name);

/* Adds what any name must have to match this item of a pattern. The kind is TERM_CALLEE, TERM_ROOT or
 * TERM_VIA. */
void inl_add_required_terms(struct terms *terms, enum term_kind kind, struct span item);

#endif
