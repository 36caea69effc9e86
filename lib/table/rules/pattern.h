/* Matching a method against a pattern, which is a list of items: "Lib!Cart:Total(int) 06000001 push_back". */
#ifndef INLAY_TABLE_RULES_PATTERN_H
#define INLAY_TABLE_RULES_PATTERN_H

#include "table/name.h"

/* The *stem* is the name that may lack its signature. Printing a signature can load assemblies. */
enum fact { FACT_STEM, FACT_FULL_NAME, FACT_ASSEMBLY, FACT_COUNT };

/* A method that patterns are tried on. Each fact is asked of its host at most once, and only if needed. */
struct subject {
    inlay_method method;
    const char *facts[FACT_COUNT];
    unsigned unasked; /* a bit for each fact that the policy's callbacks can still give */
    const inlay_policy *policy;
    void *user, *handle;
};

static inline struct subject inl_known_subject(const inlay_subject *known)
{
    return (struct subject){.method = known->method, .facts = {known->name, known->name, known->assembly}};
}

/* The policy has a `name` callback. */
static inline struct subject inl_hosted_subject(const inlay_policy *policy, void *user,
                                                const inlay_call *call)
{
    unsigned facts = 1U << FACT_STEM | 1U << FACT_FULL_NAME | (policy->assembly ? 1U << FACT_ASSEMBLY : 0);
    return (struct subject){call->method, {0}, call->handle ? facts : 0, policy, user, call->handle};
}

/* NULL if it is not known. */
const char *inl_subject_fact(struct subject *subject, enum fact fact);

/* Takes the first item off a pattern. The item is empty after the last. */
struct span inl_pattern_take_item(struct span *rest);

/* An item without its "assembly!". */
struct span inl_item_name(struct span item);

bool inl_subject_matches(struct subject *subject, struct span pattern);

#endif
