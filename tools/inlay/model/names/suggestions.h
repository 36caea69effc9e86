/* "Did you mean", for a pattern that matches nothing. */
#ifndef INLAY_MODEL_NAMES_SUGGESTIONS_H
#define INLAY_MODEL_NAMES_SUGGESTIONS_H

#include "base/strings.h"
#include "model/method_index.h"

/* The names that a pattern could have matched. It starts as {0}, and borrows them. The caller frees `items`.
 */
struct known_names {
    const char **items;
    size_t count, capacity;
};

void known_names_add(struct known_names *names, const char *name);

/* Adds the names of the nodes that `chosen` marks, or of all nodes if it is NULL. */
void known_names_add_nodes(struct known_names *names, const inlay_table *script, const bool *chosen);

/*
 * The end of a message, such as "; did you mean 'Cart:Total'?", with up to three patterns that do match. It
 * is empty if no name is close, or if the pattern matches one as it is. It is escaped.
 */
const char *did_you_mean(struct strings *strings, const struct known_names *names, const char *pattern);

/* The same for a rule's callee, or else for its root. */
const char *rule_did_you_mean(struct strings *strings, const struct known_names *names,
                              const inlay_rule *rule);

/* The same if the first step of a rule's `via` names the root of the calls meant, which it cannot match. */
const char *rule_did_you_mean_root(struct strings *strings, struct method_index *script,
                                   const inlay_rule *rule);

/* The pattern of that step, or NULL if it has conditions or there is none. */
const char *rule_outermost_step(struct strings *strings, const inlay_rule *rule);

#endif
