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

static inlay_context listed_call(inlay_context parent, inlay_node node)
{
    uint32_t link = index_of(parent)->keys[node].link;
    return (inlay_context){parent.private_hold, link, INLAY_INLINE + link_failed(link)};
}

inlay_context inl_sibling_context(inlay_context call, inlay_node sibling)
{
    return listed_call(call, sibling);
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

/* This and the next are tail calls with inlay_find's own arguments, so that it needs no stack frame. */
INL_OUT_OF_LINE inlay_context find_by_full_search(inlay_context parent, inlay_method callee, uint32_t offset)
{
    if (parent.verdict != INLAY_INLINE)
        return unlisted(parent);
    inlay_node node = inl_lookup_call(index_of(parent), parent.private_place, callee, offset);
    return node ? listed_call(parent, node) : unlisted(parent);
}

INL_OUT_OF_LINE inlay_context find_in_large_group(inlay_context parent, inlay_method callee, uint32_t offset)
{
    uint32_t link = parent.private_place;
    if (link_group(link) == GROUP_EMPTY || link_group(link) >= GROUP_DIRECTORY)
        return find_by_full_search(parent, callee, offset);
    const struct index *index = index_of(parent);
    struct candidates candidates = find_candidates(index, link, offset);
    if (!candidates.lanes)
        return unlisted(parent);
    inlay_node node = take_candidate(&candidates);
    if (__builtin_expect(!is_exact_match(index, node, callee, offset), 0))
        return find_by_full_search(parent, callee, offset);
    return listed_call(parent, node);
}

/* Most groups take one comparison, and then there is no candidate or the first one plainly matches. */
inlay_context inlay_find(inlay_context parent, inlay_method callee, uint32_t offset)
{
    uint32_t link = parent.private_place;
    if (__builtin_expect(link_group(link) - 1 >= LANES, 0))
        return find_in_large_group(parent, callee, offset);
    const struct index *index = index_of(parent);
    uint32_t lane =
        first_lane((uint32_t)lanes_at_offset(index->fingerprints + link_target(link), offset) | 1U << LANES);
    if (__builtin_expect(lane >= link_group(link), 0))
        return unlisted(parent);
    inlay_node node = link_target(link) + lane;
    if (__builtin_expect(!is_exact_match(index, node, callee, offset), 0))
        return find_by_full_search(parent, callee, offset);
    return listed_call(parent, node);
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
