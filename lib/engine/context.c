/* The hot path. */
#include "engine/engine.h"
#include "table/lookup.h"

static const struct index *index_of(inlay_context context)
{
    return &((const struct hold *)context.private_hold)->index;
}

static inlay_context unlisted(inlay_context relative)
{
    return (inlay_context){relative.private_hold, INLAY_NONE, INLAY_UNLISTED};
}

static inlay_context listed_call(inlay_context parent, inlay_node node)
{
    _Static_assert(INLAY_INLINE + LINK_FAILED == INLAY_NOINLINE, "a verdict takes no branch");
    uint32_t failed = index_of(parent)->keys[node].link & LINK_FAILED;
    return (inlay_context){parent.private_hold, node, INLAY_INLINE + failed};
}

inlay_context inlay_begin(inlay_engine *engine, inlay_method root, uint32_t variant)
{
    struct hold *hold = lock_enter(engine->lock);
    inlay_node node = lookup_root(&hold->index, root, variant);
    return (inlay_context){hold, node, node ? INLAY_INLINE : INLAY_UNLISTED};
}

void inlay_end(inlay_context root)
{
    if (root.private_hold)
        lock_leave(root.private_hold);
}

/* Out of line, so that inlay_find needs no stack frame. */
INL_OUT_OF_LINE inlay_context find_thoroughly(inlay_context parent, inlay_method callee, uint32_t offset)
{
    inlay_node node = inl_lookup_call(index_of(parent), parent.private_node, callee, offset);
    return node ? listed_call(parent, node) : unlisted(parent);
}

/* Nearly always there is no candidate, or the first one plainly matches. */
inlay_context inlay_find(inlay_context parent, inlay_method callee, uint32_t offset)
{
    if (parent.verdict != INLAY_INLINE)
        return unlisted(parent);
    const struct index *index = index_of(parent);
    uint32_t link = index->keys[parent.private_node].link;
    if (link_group(link) != GROUP_DIRECTORY) {
        struct candidates candidates = find_candidates(index, link, offset);
        if (!candidates.lanes)
            return unlisted(parent);
        inlay_node node = take_candidate(&candidates);
        if (index->keys[node].place == offset && plainly_matches(index, node, callee))
            return listed_call(parent, node);
    }
    return find_thoroughly(parent, callee, offset);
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
           inl_lookup_call_needs_hash(index_of(parent), parent.private_node, callee, offset);
}

const inlay_table *inlay_context_table(inlay_context context)
{
    return context.private_hold ? ((const struct hold *)context.private_hold)->table : NULL;
}

inlay_node inlay_context_node(inlay_context context)
{
    return context.private_node;
}
