/*
 * Site tracking: deducing, from the JIT's calls to the runtime, which call site it is deciding.
 *
 * The JIT visits a call twice, each time between beginInlining and reportInliningDecision:
 *
 * 1. While it imports the caller. It resolves the call's token, asks getCallInfo, perhaps devirtualizes, and
 *    then makes the visit, in which it fetches the callee's body. The call fails early, or else it
 *    becomes a candidate.
 * 2. After the whole root is imported, depth first, to expand the candidate. It imports the callee, so the
 *    first visits of the callee's own calls nest in this one. The call is inlined or fails late.
 *
 * Nothing says which visit is which. The first takes its site from the last alias that led to getCallInfo.
 * The second is recognised by an alias or a tag (il_aliases.h) of the body being expanded. Each function here
 * observes one of the JIT's calls to the runtime.
 */
#ifndef INLAY_CORECLR_SITES_H
#define INLAY_CORECLR_SITES_H

#include "call_tree.h"

/* The site whose first visit is expected next. It may never come, as for an intrinsic. */
struct current_site {
    struct site *site;
    struct method *declared, *devirtualized, *unboxed;
    bool is_late; /* found by late devirtualization, not by import */
    bool was_visited;
};

struct visit {
    bool is_open;
    enum { VISIT_UNKNOWN, VISIT_FIRST, VISIT_EXPANSION } stage;
    struct method *callee; /* as beginInlining gave it */
    struct method *target; /* the first method whose attributes the JIT read, such as a guard's target */
    struct call *call;
};

/* To initialise it, set `methods` and `root` and zero the rest. */
struct sites {
    struct methods *methods;
    struct call *root;
    struct call *last_expanded;
    const struct token_query *resolved_query;
    struct site *resolved_site;
    const struct site *last_described, *last_array_store;
    struct current_site current;
    struct visit outer, inner;
};

/* `site` is NULL for a token that is no alias. */
void sites_token_resolved(struct sites *sites, const struct token_query *query, struct site *site);
void sites_tag_seen(struct sites *sites, const struct site *tag);
void sites_call_described(struct sites *sites, const struct token_query *query, struct method *declared);
void sites_attributes_asked(struct sites *sites, struct method *method);
void sites_devirtualized(struct sites *sites, const struct virtual_query *query);
void sites_unboxed(struct sites *sites, struct method *entry);
void sites_visit_begun(struct sites *sites, struct method *callee);

/* The new call whose body the JIT has just fetched, or NULL if it wants the body for something else. */
struct call *sites_body_fetched(struct sites *sites, struct method *callee);

/* The flags that a call of this method would have at the current site: whether it is a guard's target. */
uint32_t sites_expected_flags(const struct sites *sites, const struct method *callee);

/* The call that is having its first visit, once its body is fetched, or NULL. */
struct call *sites_candidate(struct sites *sites);

/* Adds a call that the JIT has left in place without a visit. */
void sites_add_refusal(struct sites *sites, struct site *site, struct method *callee, const char *reason);

/* The call that the visit was about, with its new state, or NULL if it is not known. */
struct call *sites_visit_ended(struct sites *sites, struct method *callee, int result, const char *reason);

#endif
