#include "sites.h"

#include "site_guess.h"

static struct visit *open_visit(struct sites *sites)
{
    return sites->inner.is_open ? &sites->inner : sites->outer.is_open ? &sites->outer : NULL;
}

static void begin_expansion(struct sites *sites, struct call *call)
{
    sites->outer.stage = VISIT_EXPANSION;
    sites->outer.call = call;
    sites->current = (struct current_site){0};
}

void sites_tag_seen(struct sites *sites, const struct site *tag)
{
    if (sites->outer.is_open && !sites->outer.call && tag->owner != sites->root)
        begin_expansion(sites, tag->owner);
}

void sites_token_resolved(struct sites *sites, const struct token_query *query, struct site *site)
{
    if (site)
        sites_tag_seen(sites, site);
    /* Other tokens, such as that of a constrained. prefix, may be resolved before the call is described. */
    if (site || query == sites->resolved_query) {
        sites->resolved_query = query;
        sites->resolved_site = site;
    }
}

/* `keep` has the flags of the attempts that still stand. */
static void supersede(struct site *site, uint32_t keep)
{
    for (struct call *call = site->calls; call; call = call->older_at_site)
        if (!(call->flags & keep))
            call->state = CALL_SUPERSEDED;
}

/* The JIT's scan of a body resolves tokens too, so only this question shows that a call is being imported. */
void sites_call_described(struct sites *sites, const struct token_query *query, struct method *declared)
{
    struct site *site = query == sites->resolved_query ? sites->resolved_site : NULL;
    sites->resolved_query = NULL;
    sites->current = (struct current_site){.site = site, .declared = declared};
    if (!site)
        return;
    site->was_imported = true;
    sites->last_described = site;
    /* A block is imported again when the types on its entry change. */
    supersede(site, 0);
}

void sites_attributes_asked(struct sites *sites, struct method *method)
{
    struct visit *visit = open_visit(sites);
    if (visit && visit->stage != VISIT_EXPANSION && !visit->target)
        visit->target = method;
}

/* For a call that has no token, or whose token is lost. */
static struct site *unknown_site(struct sites *sites)
{
    struct site *site = arena_zeroed(sites->methods->arena, sizeof *site);
    if (!site)
        return NULL;
    struct call *owner = sites->inner.is_open ? sites->outer.call : sites->last_expanded;
    if (!sites->inner.is_open && owner && owner->state != CALL_INLINED)
        owner = owner->parent;
    *site = (struct site){.owner = owner ? owner : sites->root, .offset = INLAY_UNKNOWN_OFFSET};
    return site;
}

static bool has_waiting_call(const struct site *site)
{
    const struct call *call = site->calls;
    while (call && call->state != CALL_WAITING)
        call = call->older_at_site;
    return call != NULL;
}

/* Inlining has revealed the class of a receiver. The call's first visit comes again, and no token with it. */
static void devirtualize_late(struct sites *sites, struct method *declared, struct method *target)
{
    struct site *site = guess_virtual_site(declared, sites->last_expanded);
    /* The JIT asks the same when it builds the guard for a candidate that it already has. */
    if (site && has_waiting_call(site))
        return;
    sites->current = (struct current_site){
        .site = site ? site : unknown_site(sites),
        .declared = declared,
        .devirtualized = target,
        .is_late = true,
    };
}

void sites_devirtualized(struct sites *sites, const struct virtual_query *query)
{
    struct current_site *current = &sites->current;
    struct method *declared = methods_get(sites->methods, query->declared);
    struct method *target = methods_get(sites->methods, query->target);
    bool weighs_guard =
        current->site && !current->is_late && !current->was_visited && current->declared == declared;
    if (query->token)
        current->devirtualized = target;
    else if (declared && !weighs_guard && !sites->outer.is_open &&
             sites->methods->ee->runtime->inlines_after_late_devirtualization)
        devirtualize_late(sites, declared, target);
}

void sites_unboxed(struct sites *sites, struct method *entry)
{
    sites->current.unboxed = entry;
}

void sites_visit_begun(struct sites *sites, struct method *callee)
{
    if (sites->outer.is_open) {
        sites->outer.stage = VISIT_EXPANSION;
        sites->inner = (struct visit){.is_open = true, .stage = VISIT_FIRST, .callee = callee};
    } else {
        sites->outer = (struct visit){.is_open = true, .callee = callee};
    }
}

/*
 * The JIT has a direct callee's attributes before the visit. It asks inside it for the target of a guarded
 * call, and for the constructor that it puts in place of a delegate's.
 */
static bool is_guarded(const struct sites *sites, const struct visit *visit)
{
    return visit->target && (visit->target != visit->callee || visit->callee == sites->current.declared);
}

uint32_t sites_expected_flags(const struct sites *sites, const struct method *callee)
{
    const struct visit *visit = sites->inner.is_open ? &sites->inner : &sites->outer;
    if (visit->is_open && visit->stage != VISIT_EXPANSION && is_guarded(sites, visit))
        return INLAY_DEVIRTUALIZED | INLAY_GUARDED;
    return callee == sites->current.devirtualized || callee == sites->current.unboxed ? INLAY_DEVIRTUALIZED
                                                                                      : 0;
}

static void link_call(struct call *call)
{
    /* The JIT mostly imports in the order of offsets, so the place is usually right after the newest. */
    struct call *newest = call->parent->newest_child;
    struct call **link =
        newest && newest->site->offset <= call->site->offset ? &newest->next : &call->parent->first_child;
    call->parent->newest_child = call;
    while (*link && (*link)->site->offset <= call->site->offset)
        link = &(*link)->next;
    call->next = *link;
    *link = call;
    call->older_at_site = call->site->calls;
    call->site->calls = call;
    call->older_of_callee = call->callee->calls;
    call->callee->calls = call;
}

static struct call *add_call(struct sites *sites, struct visit *visit, struct method *callee)
{
    const struct current_site *current = &sites->current;
    bool guarded = is_guarded(sites, visit);
    struct site *site =
        current->site && (guarded || !current->was_visited) ? current->site : unknown_site(sites);
    struct call *call = site && callee ? arena_zeroed(sites->methods->arena, sizeof *call) : NULL;
    visit->stage = VISIT_FIRST;
    visit->call = call;
    if (!call)
        return NULL;

    call->callee = callee;
    call->site = site;
    call->parent = site->owner;
    call->depth = site->owner->depth + 1;
    call->flags = (guarded || current->devirtualized ? INLAY_DEVIRTUALIZED : 0U) |
                  (guarded ? INLAY_GUARDED : 0U) | (callee == current->unboxed ? INLAY_UNBOXED : 0U);
    call->declared = call->flags & INLAY_DEVIRTUALIZED ? current->declared : NULL;
    if (current->is_late) {
        supersede(site, INLAY_GUARDED);
        site->stays_virtual = false;
    }
    link_call(call);
    return call;
}

void sites_add_refusal(struct sites *sites, struct site *site, struct method *callee, const char *reason)
{
    struct call *call = arena_zeroed(sites->methods->arena, sizeof *call);
    if (!call)
        return;
    *call = (struct call){.callee = callee,
                          .site = site,
                          .parent = site->owner,
                          .depth = site->owner->depth + 1,
                          .state = CALL_FAILED_EARLY,
                          .reason = reason};
    link_call(call);
}

struct call *sites_body_fetched(struct sites *sites, struct method *callee)
{
    struct visit *visit = open_visit(sites);
    if (!visit || visit->stage == VISIT_EXPANSION || visit->call)
        return NULL;
    return add_call(sites, visit, callee);
}

struct call *sites_candidate(struct sites *sites)
{
    struct visit *visit = open_visit(sites);
    return visit && visit->stage == VISIT_FIRST ? visit->call : NULL;
}

static void note_virtual_site(struct site *site, struct method *declared)
{
    site->stays_virtual = true;
    if (site->declared == declared)
        return;
    site->declared = declared;
    site->older_virtual_site = declared->virtual_sites;
    declared->virtual_sites = site;
}

static struct call *end_first_visit(struct sites *sites, struct visit *visit, int result, const char *reason)
{
    struct call *call = visit->call;
    if (!call)
        call = add_call(sites, visit, visit->target ? visit->target : visit->callee);
    if (!call)
        return NULL;
    call->state = result == RESULT_CANDIDATE ? CALL_WAITING : CALL_FAILED_EARLY;
    call->reason = reason;

    struct current_site *current = &sites->current;
    bool guarded = call->flags & INLAY_GUARDED;
    bool indirect = result != RESULT_CANDIDATE && reason_is(reason, "target not direct");
    if (indirect)
        call->flags = 0;
    if ((guarded || indirect) && call->site == current->site && current->declared)
        note_virtual_site(call->site, current->declared);
    /* A guarded call has one visit for each likely target. */
    current->was_visited = true;
    if (!guarded)
        *current = (struct current_site){0};
    return call;
}

/* For a visit that has failed without a question that only one of the two stages asks. */
static bool is_about_current_site(const struct sites *sites, const struct visit *visit)
{
    const struct current_site *current = &sites->current;
    if (!current->site)
        return false;
    return visit->target || (!current->was_visited &&
                             (visit->callee == current->declared || visit->callee == current->devirtualized ||
                              visit->callee == current->unboxed));
}

static struct call *end_outer_visit(struct sites *sites, int result, const char *reason)
{
    struct visit *visit = &sites->outer;
    bool inlined = result == RESULT_INLINED;
    if (visit->stage == VISIT_FIRST ||
        (visit->stage == VISIT_UNKNOWN && !inlined && is_about_current_site(sites, visit)))
        return end_first_visit(sites, visit, result, reason);

    struct call *call = visit->call;
    if (!call && visit->callee)
        call = guess_expanded_call(visit->callee, sites->last_expanded, inlined);
    if (!call && visit->stage == VISIT_UNKNOWN && !inlined)
        return end_first_visit(sites, visit, result, reason);

    sites->current = (struct current_site){0};
    if (call) {
        call->state = inlined ? CALL_INLINED : CALL_FAILED_LATE;
        call->reason = reason;
        sites->last_expanded = call;
    }
    return call;
}

struct call *sites_visit_ended(struct sites *sites, struct method *callee, int result, const char *reason)
{
    /* An exception in a callee's import ends the expansion, and any visit inside it without a report. */
    if (sites->inner.is_open && sites->inner.callee == callee) {
        struct call *call = end_first_visit(sites, &sites->inner, result, reason);
        sites->inner.is_open = false;
        return call;
    }
    sites->inner.is_open = false;
    struct call *call = sites->outer.is_open ? end_outer_visit(sites, result, reason) : NULL;
    sites->outer.is_open = false;
    return call;
}
