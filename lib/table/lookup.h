/* Searching the index (index_layout.h). The common cases are inline, so that a query is one call. */
#ifndef INLAY_TABLE_LOOKUP_H
#define INLAY_TABLE_LOOKUP_H

#include "table/directory.h"

/*
 * How many nodes to prefetch after a root, and after each call that is found. Half of all calls are in
 * methods that have over 60, and a compiler visits the calls of one depth in order.
 */
enum { NODES_AFTER_ROOT = 56, FINGERPRINTS_AFTER_ROOT = 192, NODES_AFTER_CALL = 12 };

/* The calls of a narrow or wide group whose fingerprints match an offset. */
struct candidates {
    uint64_t lanes;
    inlay_node first;          /* the node in lane 0 of a narrow group */
    const uint32_t *scattered; /* or the nodes of a wide one */
};

static inline uint64_t lanes_at_offset(const uint8_t *fingerprints, uint32_t offset)
{
    return lanes_are(lanes_load(fingerprints), offset_fingerprint(offset));
}

/* For a link to anything but a directory. */
static inline struct candidates find_candidates(const struct index *index, uint32_t link, uint32_t offset)
{
    uint32_t group = link_group(link);
    uint32_t target = link_target(link);
    if (group == GROUP_WIDE) {
        uint32_t home = home_slot(index->wide_groups[target].homes, offset_hash(offset));
        __builtin_prefetch(index->wide_nodes + home);
        return (struct candidates){.lanes = lanes_at_offset(index->wide_fingerprints + home, offset),
                                   .scattered = index->wide_nodes + home};
    }
    if (group == GROUP_EMPTY || group == GROUP_FAILED)
        return (struct candidates){0};
    const uint8_t *fingerprints = index->fingerprints + target;
    uint64_t same = lanes_at_offset(fingerprints, offset) |
                    lanes_at_offset(fingerprints + LANES, offset) << LANES |
                    lanes_at_offset(fingerprints + 2 * LANES, offset) << 2 * LANES |
                    lanes_at_offset(fingerprints + 3 * LANES, offset) << 3 * LANES;
    return (struct candidates){.lanes = same & ((UINT64_C(1) << group) - 1), .first = target};
}

/* An empty slot of a wide group yields the script node, which matches nothing. */
static inline inlay_node take_candidate(struct candidates *candidates)
{
    uint32_t lane = (uint32_t)__builtin_ctzll(candidates->lanes);
    candidates->lanes &= candidates->lanes - 1;
    return candidates->scattered ? candidates->scattered[lane] : candidates->first + lane;
}

/*
 * A cheaper test than methods_match, for queries by token and hash or by token and id. After false, the node
 * may still match, so the caller must do the full search.
 */
INL_INLINE bool is_exact_match(const struct index *index, inlay_node node, inlay_method callee,
                               uint32_t offset)
{
    const struct key *key = &index->keys[node];
    __builtin_prefetch(key + NODES_AFTER_CALL);
    if (key->place != offset)
        return false;
    if (!callee.id)
        return memcmp(key, &callee, offsetof(inlay_method, id)) == 0 && callee.token;
    if (!index->ids)
        return false;
    __builtin_prefetch(&index->ids[node] + NODES_AFTER_CALL);
    return key->token == callee.token && !callee.hash && index->ids[node] == callee.id;
}

/* The whole search below a link. Gives INLAY_NONE when nothing matches. */
inlay_node inl_lookup_call(const struct index *index, uint32_t link, inlay_method callee, uint32_t offset);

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
