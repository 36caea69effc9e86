/*
 * Which of the roots that hold suspects each trial optimised. Under tiering that depends on timing, and a
 * trial that passes says nothing of a root that it did not optimise.
 */
#ifndef INLAY_SEARCH_BISECT_SUSPECT_ROOTS_H
#define INLAY_SEARCH_BISECT_SUSPECT_ROOTS_H

#include "base/strings.h"
#include "run/run.h"
#include "search/bisect/trial_scripts.h"

/* A root that holds suspects. The flags say in which runs it was optimised. */
struct suspect_root {
    uint32_t row;
    bool in_this_trial, in_every_failure, in_a_pass;
    bool is_ruled_out; /* the command has failed without its suspects */
    bool is_required;  /* the trial that is being made counts only if it optimises this root */
};

struct suspect_roots {
    const struct trial_scripts *trial_scripts;
    struct suspect_root *items;
    uint32_t count;
    uint32_t *of_suspect; /* an index of `items` */
    struct keyed *by_root;
    bool is_tiered; /* some run has had tiers; until then, no root is ever absent */
};

struct suspect_roots suspect_roots_make(const struct trial_scripts *trial_scripts);
void suspect_roots_free(struct suspect_roots *suspect_roots);

static inline struct suspect_root *suspect_root_of(const struct suspect_roots *suspect_roots,
                                                   uint32_t suspect)
{
    return &suspect_roots->items[suspect_roots->of_suspect[suspect]];
}

/* Requires none, and forgets what the last trial optimised. */
void suspect_roots_begin_trial(struct suspect_roots *suspect_roots);

/* Takes note of a run that passed or failed. Its script need not list every root. */
void suspect_roots_observe(struct suspect_roots *suspect_roots, const struct run *run, enum result result);

/* Whether the trial needs it and has not optimised it. A root that a failure did without is not needed. */
bool suspect_root_is_absent(const struct suspect_roots *suspect_roots,
                            const struct suspect_root *suspect_root);
uint32_t suspect_roots_count_absent(const struct suspect_roots *suspect_roots);

/* Whether there are such roots and the trial optimised none, with tiers or without. */
bool suspect_roots_are_all_absent(const struct suspect_roots *suspect_roots);

/* "App:Main() [tier1] and 2 other methods were never optimised", of at least one. */
const char *suspect_roots_describe_absent(struct strings *strings, const struct suspect_roots *suspect_roots);

#endif
