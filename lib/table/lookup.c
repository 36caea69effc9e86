#include "table/lookup.h"

inlay_node inl_lookup_call(const struct index *index, uint32_t link, inlay_method callee, uint32_t offset)
{
    if (link_group(link) == GROUP_DIRECTORY)
        return inl_directory_find(index, link_target(link), callee, offset);
    for (struct candidates left = find_candidates(index, link, offset); left.lanes;) {
        inlay_node node = take_candidate(&left);
        if (index->keys[node].place == offset && methods_match(index_method(index, node), callee))
            return node;
    }
    return INLAY_NONE;
}

static bool needs_hash(inlay_method entry, inlay_method callee)
{
    return entry.hash && !entry.id && (!entry.token || !callee.token || entry.token == callee.token);
}

bool inl_lookup_call_needs_hash(const struct index *index, uint32_t link, inlay_method callee,
                                uint32_t offset)
{
    if (link_group(link) == GROUP_DIRECTORY)
        return inl_directory_needs_hash(index, link_target(link), callee, offset);
    for (struct candidates left = find_candidates(index, link, offset); left.lanes;) {
        inlay_node node = take_candidate(&left);
        if (index->keys[node].place == offset && needs_hash(index_method(index, node), callee))
            return true;
    }
    return false;
}

enum { BATCH = 16 };

/* Where a root's search begins, supposing it has the fullest shape that any root has. NULL if nowhere. */
static const uint32_t *first_slot(const struct index *index, inlay_method root, uint32_t variant)
{
    const struct directory *directory = &index->directories[ROOT_DIRECTORY];
    unsigned fullest = 31 - (unsigned)__builtin_clz(directory->shapes | 1);
    struct probe probe = {BY_PLACE, fullest, fullest & method_shape(root), root, variant};
    struct range table = directory->tables[BY_PLACE][probe.fields];
    return table.size ? &index->slots[home_slot(table, probe_hash(&probe))] : NULL;
}

/* Two passes, so that the cache misses of a whole batch overlap at each step. */
INL_INLINE void prefetch_batch(const struct index *index, const inlay_method *roots, size_t count,
                               uint32_t variant)
{
    const uint32_t *slots[BATCH];
    for (size_t i = 0; i < count; i++) {
        slots[i] = first_slot(index, roots[i], variant);
        __builtin_prefetch(slots[i]);
    }
    for (size_t i = 0; i < count; i++)
        if (slots[i])
            prefetch_method(index, *slots[i] >> SLOT_NODE_SHIFT, roots[i].id && index->ids);
}

void inl_lookup_prefetch(const struct index *index, const inlay_method *roots, size_t count, uint32_t variant)
{
    for (size_t done = 0; done < count; done += BATCH)
        prefetch_batch(index, roots + done, count - done < BATCH ? count - done : BATCH, variant);
}
