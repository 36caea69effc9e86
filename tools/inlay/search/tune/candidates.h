/* Choosing, from a sampled recording, the rules that `tune` tries. */
#ifndef INLAY_SEARCH_TUNE_CANDIDATES_H
#define INLAY_SEARCH_TUNE_CANDIDATES_H

#include "inlay.h"
#include "search/tune/effects.h"

/* Starts as {0}. It owns the rules' patterns, and has no two rules for one callee. */
struct candidates {
    inlay_rule rules[MAX_TUNED_RULES];
    size_t count;
};

/* Returns false if there is no room. A rule that it has already is no error. */
bool candidates_add(struct candidates *candidates, const inlay_rule *rule);

/*
 * Adds up to `cures` rules from the recording's findings, and then from the hottest other refusals that a
 * force can overrule; and up to `vetoes` for inlines in hot methods. If there are fewer of the first, up to
 * twice as many vetoes take their places. The rules name no token, so they survive a rebuild.
 */
void candidates_add_hot(struct candidates *candidates, const inlay_table *recording, size_t cures,
                        size_t vetoes);

/* Where nothing can be sampled, adds forces for up to `count` of the program's own methods, most often
 * refused first. */
void candidates_add_unsampled(struct candidates *candidates, const inlay_table *recording, size_t count);

/* A script of the chosen rules, with the attributes and fallbacks of `baseline`; or NULL and an error. */
inlay_table *candidates_script(const struct candidates *candidates, rule_set chosen,
                               const inlay_table *baseline, inlay_error *error);

void candidates_free(struct candidates *candidates);

#endif
