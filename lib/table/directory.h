/* Directories: hash tables that find roots, and calls where precedence matters. See index_layout.h. */
#ifndef INLAY_TABLE_DIRECTORY_H
#define INLAY_TABLE_DIRECTORY_H

#include "base/map.h"
#include "table/index_layout.h"

/*
 * An empty slot is 0. Any other holds, from the top bit down, a node, its shape and three bits of its hash.
 */
enum { SLOT_SHAPE_SHIFT = 3, SLOT_HASH_MASK = 7, SLOT_TAG_MASK = 63, SLOT_NODE_SHIFT = 32 - NODE_BITS };

/* A search for the entry of one shape that has the given values in some of its fields. */
struct probe {
    enum filing filing;
    unsigned shape, fields;
    inlay_method method;
    uint32_t place;
};

static inline uint32_t probe_hash(const struct probe *probe)
{
    uint64_t token = probe->fields & HAS_TOKEN ? probe->method.token : 0;
    uint64_t hash = probe->fields & HAS_HASH ? probe->method.hash : 0;
    uint64_t id = probe->fields & HAS_ID ? probe->method.id : 0;
    uint64_t place = probe->filing == BY_PLACE ? probe->place : 0;
    uint64_t others = (id ^ id >> 32) * UINT64_C(0xff51afd7ed558ccd) + place * UINT64_C(0xc4ceb9fe1a85ec53);
    return (uint32_t)(inl_mix((hash << 32 | token) ^ others) >> 32);
}

static inline uint32_t probe_tag(const struct probe *probe, uint32_t hash)
{
    return probe->shape << SLOT_SHAPE_SHIFT | (hash & SLOT_HASH_MASK);
}

static inline bool probe_fits(const struct index *index, const struct probe *probe, inlay_node node)
{
    const struct key *key = &index->keys[node];
    return (!(probe->fields & HAS_TOKEN) || key->token == probe->method.token) &&
           (!(probe->fields & HAS_HASH) || key->hash == probe->method.hash) &&
           (!(probe->fields & HAS_ID) || index->ids[node] == probe->method.id) &&
           (probe->filing != BY_PLACE || key->place == probe->place);
}

/* The slot that holds the entry, or the empty one where it belongs. Every table has an empty slot. */
INL_INLINE uint32_t probe_slot(const struct index *index, struct range table, const struct probe *probe)
{
    uint32_t hash = probe_hash(probe);
    uint32_t tag = probe_tag(probe, hash);
    uint32_t at = home_slot(table, hash);
    for (uint32_t slot = index->slots[at]; slot; slot = index->slots[at]) {
        if ((slot & SLOT_TAG_MASK) == tag && probe_fits(index, probe, slot >> SLOT_NODE_SHIFT))
            break;
        at = at + 1 == table.first + table.size ? table.first : at + 1;
    }
    return at;
}

INL_INLINE inlay_node run_probe(const struct index *index, uint32_t directory, const struct probe *probe)
{
    struct range table = index->directories[directory].tables[probe->filing][probe->fields];
    return table.size ? index->slots[probe_slot(index, table, probe)] >> SLOT_NODE_SHIFT : INLAY_NONE;
}

/* The children of one node, in order. */
struct siblings {
    inlay_node parent;
    const inlay_node *list;
    uint32_t count;
};

/* Builds a directory, and appends its tables to `slots`. Only the keys and ids of `index` are used. */
inlay_status inl_directory_build(struct directory *directory, struct index index, const struct node *nodes,
                                 struct siblings siblings, struct buffer *slots, inlay_error *error);

/* `place` is a call's offset or a root's variant. Gives INLAY_NONE when nothing matches. */
inlay_node inl_directory_find(const struct index *index, uint32_t directory, inlay_method method,
                              uint32_t place);

/* Whether `method`, which has no hash, might match an entry that has a hash and no id. */
bool inl_directory_needs_hash(const struct index *index, uint32_t directory, inlay_method method,
                              uint32_t place);

#endif
