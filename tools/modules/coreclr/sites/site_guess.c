#include "site_guess.h"

/* Higher is likelier. */
enum { UNREACHABLE, ELSEWHERE, BEHIND, AHEAD };

static bool is_in_code(const struct call *call)
{
    while (call && call->state == CALL_INLINED)
        call = call->parent;
    return !call;
}

/* Orders sites by where they lie from the last expansion, then deepest first, then by offset. */
static uint64_t likelihood(const struct site *site, const struct call *last_expanded)
{
    if (!is_in_code(site->owner))
        return UNREACHABLE;

    uint32_t reached = 0;
    const struct call *above = last_expanded;
    for (; above && above->parent && above != site->owner; above = above->parent)
        reached = above->site->offset;
    bool encloses = above ? above == site->owner : !site->owner->parent;
    if (!encloses)
        return ELSEWHERE;
    uint64_t place = site->offset >= reached ? AHEAD : BEHIND;
    return place << 48 | (uint64_t)site->owner->depth << 32 | (UINT32_MAX - site->offset);
}

struct call *guess_expanded_call(const struct method *callee, const struct call *last_expanded, bool inlined)
{
    struct call *best = NULL;
    uint64_t best_likelihood = UNREACHABLE;
    for (struct call *call = callee->calls; call; call = call->older_of_callee) {
        if (call->state != CALL_WAITING)
            continue;
        uint64_t own = likelihood(call->site, last_expanded);
        /* A vetoed call cannot be inlined, so any other is likelier to have been. */
        if (own != UNREACHABLE && inlined && call->veto == VETO_NONE)
            own |= UINT64_C(1) << 63;
        if (own > best_likelihood) {
            best = call;
            best_likelihood = own;
        }
    }
    return best;
}

struct site *guess_virtual_site(const struct method *declared, const struct call *last_expanded)
{
    struct site *best = NULL;
    uint64_t best_likelihood = UNREACHABLE;
    for (struct site *site = declared->virtual_sites; site; site = site->older_virtual_site) {
        uint64_t own = site->stays_virtual ? likelihood(site, last_expanded) : UNREACHABLE;
        if (own > best_likelihood) {
            best = site;
            best_likelihood = own;
        }
    }
    return best;
}
