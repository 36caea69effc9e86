/* Searching the index (index.h). The common cases are inline, so that a query is one call. */
#ifndef INLAY_TABLE_LOOKUP_H
#define INLAY_TABLE_LOOKUP_H

#include "table/directory.h"

/* The calls of a narrow or wide group whose prints are an offset's. */
struct candidates {
    uint32_t lanes;
    inlay_node first;          /* the node in lane 0 of a narrow group */
    const uint32_t *scattered; /* or the nodes of a wide one */
};

static inline struct candidates find_candidates(const struct index *index, uint32_t link, uint32_t offset)
{
    uint32_t group = link_group(link);
    uint32_t target = link_target(link);
    if (group <= MAX_NARROW) {
        uint32_t same = lanes_are(lanes_load(index->prints + target), offset_print(offset));
        return (struct candidates){.lanes = same & lanes_below(group), .first = target};
    }
    uint32_t home = stretch_home(index->wide_groups[target], offset_hash(offset));
    return (struct candidates){.lanes =
                                   lanes_are(lanes_load(index->wide_prints + home), offset_print(offset)),
                               .scattered = index->wide_nodes + home};
}

/* An empty place of a wide group gives the script node, which matches nothing. */
static inline inlay_node take_candidate(struct candidates *candidates)
{
    uint32_t lane = first_lane(candidates->lanes);
    candidates->lanes &= candidates->lanes - 1;
    return candidates->scattered ? candidates->scattered[lane] : candidates->first + lane;
}

/* The whole search. Gives INLAY_NONE when nothing matches. */
inlay_node inl_lookup_call(const struct index *index, inlay_node parent, inlay_method callee,
                           uint32_t offset);

bool inl_lookup_call_needs_hash(const struct index *index, inlay_node parent, inlay_method callee,
                                uint32_t offset);

void inl_lookup_prefetch(const struct index *index, const inlay_method *roots, size_t count,
                         uint32_t variant);

/* A cheaper test than methods_match, for the two usual ways to ask. A "no" settles nothing. */
static inline bool plainly_matches(const struct index *index, inlay_node node, inlay_method method)
{
    const struct key *key = &index->keys[node];
    if (!method.id)
        return key->token == method.token && key->hash == method.hash && method.token;
    return key->token == method.token && !method.hash && index->ids && index->ids[node] == method.id;
}

/* Starts on the memory that a compilation of this root reads next. */
static inline void prefetch_method(const struct index *index, inlay_node root, bool with_ids)
{
    enum { KEYS_PER_LINE = 4, IDS_PER_LINE = 8 };
    __builtin_prefetch(index->prints + root);
    for (size_t line = 0; line < 4; line++)
        __builtin_prefetch(index->keys + root + line * KEYS_PER_LINE);
    for (size_t line = 0; with_ids && line < 2; line++)
        __builtin_prefetch(index->ids + root + line * IDS_PER_LINE);
}

static inline inlay_node lookup_root(const struct index *index, inlay_method root, uint32_t variant)
{
    inlay_node node = inl_directory_find(index, ROOT_DIRECTORY, root, variant);
    prefetch_method(index, node, root.id && index->ids);
    return node;
}

#endif
