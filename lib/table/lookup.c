#include "table/lookup.h"

/* The keys that may be at an offset: lane 0 stands for `first`. */
struct candidates {
    uint64_t lanes;
    uint32_t first;
};

static uint32_t take_candidate(struct candidates *candidates)
{
    uint32_t lane = (uint32_t)__builtin_ctzll(candidates->lanes);
    candidates->lanes &= candidates->lanes - 1;
    return candidates->first + lane;
}

/* For a page that has too many calls. */
static struct candidates search_sorted(const struct key *keys, struct range calls, uint32_t offset)
{
    uint32_t low = calls.first, end = calls.first + calls.size, count = 0;
    for (uint32_t high = end; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (keys[middle].place < offset)
            low = middle + 1;
        else
            high = middle;
    }
    while (count < MOST_AT_ONE_OFFSET && low + count < end && keys[low + count].place == offset)
        count++;
    return (struct candidates){(UINT64_C(1) << count) - 1, low};
}

/* A link to a directory has none. */
INL_INLINE struct candidates find_candidates(const struct index *index, uint32_t link, uint32_t offset)
{
    uint32_t narrow = link_group(link) == GROUP_WIDE ? page_link(index, link, offset) : link;
    if (link_is_narrow(narrow))
        return (struct candidates){lanes_at_offset(index, narrow, offset) & lanes_below(link_group(narrow)),
                                   link_target(narrow)};
    if (link_group(link) == GROUP_WIDE)
        return search_sorted(index->keys, index->wide_groups[link_target(link)].calls, offset);
    return (struct candidates){0};
}

uint32_t inl_lookup_call(const struct index *index, uint32_t link, inlay_method callee, uint32_t offset)
{
    if (link_group(link) == GROUP_DIRECTORY)
        return inl_directory_find(index, link_target(link), callee, offset);
    for (struct candidates left = find_candidates(index, link, offset); left.lanes;) {
        uint32_t key = take_candidate(&left);
        if (index->keys[key].place == offset && methods_match(index_method(index, key), callee))
            return key;
    }
    return INLAY_NONE;
}

uint32_t inl_lookup_key_of(const inlay_table *table, uint32_t parent_link, inlay_node call)
{
    struct index index = table_index(table);
    for (struct candidates left = find_candidates(&index, parent_link, table_nodes(table)[call].place);
         left.lanes;) {
        uint32_t key = take_candidate(&left);
        if (link_node(table, index.keys[key].link) == call)
            return key;
    }
    return call;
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
        uint32_t key = take_candidate(&left);
        if (index->keys[key].place == offset && needs_hash(index_method(index, key), callee))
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
