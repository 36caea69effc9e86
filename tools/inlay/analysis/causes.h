/* The true cause of a call's refusal, as far as its script shows it. */
#ifndef INLAY_ANALYSIS_CAUSES_H
#define INLAY_ANALYSIS_CAUSES_H

#include "dialects/reason.h"
#include "model/method_index.h"

enum { LISTED_CONSUMERS = 3 };

/* The inlines of one callee directly in a root, with all that was inlined below them. */
struct budget_consumer {
    inlay_node example;
    uint32_t sites;
    uint64_t il_size;
};

struct cause {
    const char *reason; /* for a cached refusal, that of the first one; NULL if the script gives none */
    const struct reason *known; /* what it means, or NULL */
    enum reason_kind kind;
    enum reason_force force; /* at this site: FORCE_HELPS only if the budget and the other limits allow it */
    const char *obstacle;    /* the reason that a force would or might meet next, or NULL */
    uint32_t il_size;        /* of the callee, or 0 */
    bool is_cached;
    const char *first_root; /* where the callee's cached refusal arose, if it has one; else NULL */
    /* If that refusal was of an override that the compiler had guessed: its name and its reason. Else NULL.
     */
    const char *refused_guess, *reason_of_guess;
    bool has_too_many_own_locals;
    bool is_tail_call;
    const char *targets; /* those of an indirect call, by time or else by its profile; or NULL */
    /* If the root ran out of budget or locals: what used them up, the largest first. */
    struct budget_consumer consumers[LISTED_CONSUMERS];
    size_t consumer_count;
};

/* The strings are the table's. */
struct cause cause_of(struct method_index *script, const struct reason_table *reasons, inlay_node call);

/* The same for the call that remains beside a guarded one. */
struct cause cause_of_missed_guess(const inlay_table *table, const struct reason_table *reasons,
                                   inlay_node guess);

/*
 * Adds the consumers. That takes a walk of the call's root, unless `*earlier` is a cause in the same root
 * that has them. It starts as NULL, and may then be set to this cause.
 */
void cause_find_consumers(struct cause *cause, const inlay_table *table, inlay_node root,
                          const struct cause **earlier);

#endif
