/* Searching the index (index_layout.h). The common cases are inline, so that a query is one call. */
#ifndef INLAY_TABLE_LOOKUP_H
#define INLAY_TABLE_LOOKUP_H

#include "table/directory.h"

/*
 * How many nodes to prefetch after a root, and after each call that is found. Half of all calls are in
 * methods that have over 60, and a compiler visits the calls of one depth in order.
 */
enum { NODES_AFTER_ROOT = 56, FINGERPRINTS_AFTER_ROOT = 192, NODES_AFTER_CALL = 12 };

/* Narrows the link to a wide group down to the calls that are near an offset. */
static inline uint32_t page_link(const struct index *index, uint32_t link, uint32_t offset)
{
    const struct wide_group *group = &index->wide_groups[link_target(link)];
    return index->pages[group->first_page + page_of(group, offset)];
}

/* The lanes whose fingerprints match an offset. Those from the size of the narrow group on are not its calls.
 */
static inline uint32_t lanes_at_offset(const struct index *index, uint32_t link, uint32_t offset)
{
    return lanes_are(lanes_load(index->fingerprints + link_target(link)), offset_fingerprint(offset));
}

/*
 * A cheaper test than methods_match, for queries by token and hash or by token and id. After false, the call
 * may still match, so the caller must do the full search.
 */
INL_INLINE bool is_exact_match(const struct index *index, const struct key *key, inlay_method callee,
                               uint32_t offset)
{
    __builtin_prefetch(key + NODES_AFTER_CALL);
    if (key->place != offset)
        return false;
    if (!callee.id)
        return memcmp(key, &callee, offsetof(inlay_method, id)) == 0 && callee.token;
    if (!index->ids)
        return false;
    const uint64_t *id = &index->ids[key - index->keys];
    __builtin_prefetch(id + NODES_AFTER_CALL);
    return key->token == callee.token && !callee.hash && *id == callee.id;
}

/* The whole search below a link. Gives the position of a key, or INLAY_NONE when nothing matches. */
uint32_t inl_lookup_call(const struct index *index, uint32_t link, inlay_method callee, uint32_t offset);

/* The position of a call's key. */
uint32_t inl_lookup_key_of(const inlay_table *table, uint32_t parent_link, inlay_node call);

bool inl_lookup_call_needs_hash(const struct index *index, uint32_t link, inlay_method callee,
                                uint32_t offset);

void inl_lookup_prefetch(const struct index *index, const inlay_method *roots, size_t count,
                         uint32_t variant);

/* This and its callers must be inlined: gcc deletes a call to a function that only prefetches. */
INL_INLINE void prefetch_bytes(const void *start, size_t size)
{
#pragma GCC unroll 16
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)start + at);
}

/* Prefetches the memory that a compilation of this root will read next. */
INL_INLINE void prefetch_method(const struct index *index, inlay_node root, bool with_ids)
{
    prefetch_bytes(index->keys + root, NODES_AFTER_ROOT * sizeof *index->keys);
    prefetch_bytes(index->fingerprints + root, FINGERPRINTS_AFTER_ROOT);
    if (with_ids)
        prefetch_bytes(index->ids + root, NODES_AFTER_ROOT * sizeof *index->ids);
}

/*
 * Nearly always all roots have the same shape, and then one probe finds the best match. Callers pass a
 * constant `fields`, which lets the compiler shorten the code.
 */
INL_INLINE inlay_node probe_roots(const struct index *index, inlay_method root, uint32_t variant,
                                  unsigned fields)
{
    uint32_t shapes = index->directories[ROOT_DIRECTORY].shapes;
    unsigned shape = first_lane(shapes | 1U << SHAPE_COUNT);
    if (shapes != 1U << shape || (shape & method_shape(root)) != fields)
        return INLAY_NONE;
    return run_probe(index, ROOT_DIRECTORY, &(struct probe){BY_PLACE, shape, fields, root, variant});
}

INL_INLINE inlay_node lookup_root(const struct index *index, inlay_method root, uint32_t variant)
{
    inlay_node node = root.id ? probe_roots(index, root, variant, HAS_TOKEN | HAS_ID)
                              : probe_roots(index, root, variant, HAS_TOKEN | HAS_HASH);
    if (__builtin_expect(!node, 0))
        node = inl_directory_find(index, ROOT_DIRECTORY, root, variant);
    prefetch_method(index, node, root.id && index->ids);
    return node;
}

#endif
