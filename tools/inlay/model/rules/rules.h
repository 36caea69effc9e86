/* Copying, comparing and spelling rules. */
#ifndef INLAY_MODEL_RULES_RULES_H
#define INLAY_MODEL_RULES_RULES_H

#include "base/text.h"

/* A copy that owns its strings, until rule_free. */
inlay_rule rule_copy(const inlay_rule *rule);
void rule_free(inlay_rule *rule);

/* Whether they differ at most in their verdicts. */
bool rules_select_alike(const inlay_rule *one, const inlay_rule *other);
bool rules_are_equal(const inlay_rule *one, const inlay_rule *other);

static inline bool rule_has_path(const inlay_rule *rule)
{
    return rule->via || rule->depth || rule->guard;
}

/* Takes the first step off `*via`, which becomes NULL after the last. */
const char *via_take(struct strings *strings, const char **via);

/* Joins steps into a rule's `via`. Starts as {0}. */
struct via_builder {
    struct text_stream text;
};

void via_append(struct via_builder *via, const inlay_step *step);

/* The caller frees the result, which is NULL if there are no steps. */
char *via_finish(struct via_builder *via);

/* The value of --at for a rule, such as "26" or "26,guarded"; or NULL. */
const char *rule_place(struct strings *strings, const inlay_rule *rule);

/* A rule as the options that make it: "--noinline 'Cart:Total' --at 5". It is escaped. */
const char *rule_label(struct strings *strings, const inlay_rule *rule);

/* The same with another option for the verdict, such as "inlined". */
const char *rule_label_as(struct strings *strings, const inlay_rule *rule, const char *option);

/*
 * The label of one of several rules that go on one command line. An --in or --at would also narrow the other
 * rules there, so those that have none say that any method or place will do.
 */
const char *rule_label_among(struct strings *strings, const inlay_rule *rules, size_t count, size_t index);

/* All of those labels, with spaces between. */
const char *rules_label(struct strings *strings, const inlay_rule *rules, size_t count);

#endif
