/* Lookups, which are the hot path of a replay. */
#include "engine/context.h"

#include "engine/engine.h"
#include "table/lookup.h"

static const struct index *index_of(inlay_context context)
{
    return &((const struct hold *)context.private_hold)->index;
}

static inlay_context unlisted(inlay_context relative)
{
    return (inlay_context){relative.private_hold, 0, INLAY_UNLISTED};
}

static inlay_context listed_call(inlay_context parent, const struct key *key)
{
    return (inlay_context){parent.private_hold, key->link, INLAY_INLINE + link_failed(key->link)};
}

inlay_context inl_call_context(inlay_context parent, inlay_node call)
{
    uint32_t key = inl_lookup_key_of(inlay_context_table(parent), parent.private_place, call);
    return listed_call(parent, &index_of(parent)->keys[key]);
}

inlay_context inlay_begin(inlay_engine *engine, inlay_method root, uint32_t variant)
{
    struct hold *hold = lock_enter(engine->lock);
    inlay_node node = lookup_root(&hold->index, root, variant);
    return (inlay_context){hold, hold->index.keys[node].link, node ? INLAY_INLINE : INLAY_UNLISTED};
}

void inlay_end(inlay_context root)
{
    if (root.private_hold)
        lock_leave(root.private_hold);
}

/* This is a tail call with inlay_find's own arguments, so that it needs no stack frame. */
INL_OUT_OF_LINE inlay_context find_by_full_search(inlay_context parent, inlay_method callee, uint32_t offset)
{
    if (parent.verdict != INLAY_INLINE)
        return unlisted(parent);
    uint32_t key = inl_lookup_call(index_of(parent), parent.private_place, callee, offset);
    return key ? listed_call(parent, &index_of(parent)->keys[key]) : unlisted(parent);
}

/*
 * Nearly always there is no candidate, or the first one plainly matches. Half of all queries wait for the one
 * before, so what counts is the number of steps from the parent's link to the call's. A branch is no such
 * step.
 */
inlay_context inlay_find(inlay_context parent, inlay_method callee, uint32_t offset)
{
    uint32_t link = parent.private_place;
    if (!INL_LIKELY(link_is_narrow(link))) {
        if (link_group(link) == GROUP_WIDE)
            link = page_link(index_of(parent), link, offset);
        if (!INL_LIKELY(link_is_narrow(link)))
            return find_by_full_search(parent, callee, offset);
    }
    const struct index *index = index_of(parent);
    const struct key *first = &index->keys[link_target(link)];
    uint32_t same = lanes_at_offset(index, link, offset);
    if (!INL_LIKELY(same && first_lane(same) < link_group(link)))
        return unlisted(parent);
    const struct key *key = first + first_lane(same);
    if (!INL_LIKELY(is_exact_match(index, key, callee, offset)))
        return find_by_full_search(parent, callee, offset);
    return listed_call(parent, key);
}

void inlay_prefetch(inlay_engine *engine, const inlay_method *roots, size_t count, uint32_t variant)
{
    struct hold *hold = lock_enter(engine->lock);
    inl_lookup_prefetch(&hold->index, roots, count, variant);
    lock_leave(hold);
}

bool inlay_root_needs_hash(inlay_context context, inlay_method root, uint32_t variant)
{
    return context.private_hold && !root.hash &&
           inl_directory_needs_hash(index_of(context), ROOT_DIRECTORY, root, variant);
}

bool inlay_call_needs_hash(inlay_context parent, inlay_method callee, uint32_t offset)
{
    return parent.verdict == INLAY_INLINE && !callee.hash &&
           inl_lookup_call_needs_hash(index_of(parent), parent.private_place, callee, offset);
}

const inlay_table *inlay_context_table(inlay_context context)
{
    return context.private_hold ? ((const struct hold *)context.private_hold)->table : NULL;
}

inlay_node inlay_context_node(inlay_context context)
{
    return context.verdict == INLAY_UNLISTED ? INLAY_NONE
                                             : link_node(inlay_context_table(context), context.private_place);
}
