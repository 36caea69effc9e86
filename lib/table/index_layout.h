/*
 * The layout of the lookup index, which holds everything that a query reads and nothing else.
 *
 * Three arrays have an item for each node: a 16-byte key, a one-byte fingerprint of the offset and, if the
 * script has ids, the id. The children of a node form a *group*, and the *link* in the node's key says how to
 * search it:
 *
 * - A *narrow* group has up to 16 calls. One comparison of their fingerprints finds the calls that may be at
 * an offset.
 * - A *wide* group has more. Its items are sorted by offset, and so are the only ones that may not be at
 * their node's number. Its offsets are cut into *pages* of equal size, and each page is searched as a narrow
 * group. A compiler that goes through its calls in order thus reads all of it in order.
 * - In both, the first call that matches is the answer. That would be wrong if a call has no offset, or if a
 *   later call at the same offset could take precedence (a *rival*). Such groups, and the roots, use a
 *   *directory*, which applies the full rules of precedence.
 *
 * A context holds its node's link instead of its number, which saves one load in every query. So it must be
 * possible to find the node from any link.
 */
#ifndef INLAY_TABLE_INDEX_LAYOUT_H
#define INLAY_TABLE_INDEX_LAYOUT_H

#include "base/simd.h"
#include "table/layout.h"

/* Raise this with any change to the index or its hashes; stored images then rebuild theirs. */
enum { INDEX_VERSION = 3 };

struct key {
    uint32_t token, hash;
    uint32_t place;
    uint32_t link; /* from the top bit down: LINK_FAILED, a target (NODE_BITS) and a group */
};

/*
 * The group field of a link. For a narrow group it is the number of calls, and the link's target is the first
 * of them. For a wide group or a directory, the target is an index into that section. A node with no calls to
 * search has itself as the target.
 */
enum { GROUP_EMPTY, MAX_NARROW = LANES, GROUP_WIDE, GROUP_DIRECTORY };
enum { LINK_TARGET_SHIFT = 31 - NODE_BITS, LINK_GROUP_MASK = (1 << LINK_TARGET_SHIFT) - 1 };

/* The call was not inlined. Its group is then empty. */
#define LINK_FAILED (UINT32_C(1) << 31)

/* A group with more calls than this at one offset has a directory. */
enum { MOST_AT_ONE_OFFSET = 60 };

/* Padding after the last node's fingerprint, so that every vector load is in bounds. */
enum { SPARE_FINGERPRINTS = LANES };

static inline uint32_t link_to(uint32_t group, uint32_t target)
{
    return target << LINK_TARGET_SHIFT | group;
}

static inline uint32_t link_group(uint32_t link)
{
    return link & LINK_GROUP_MASK;
}

static inline bool link_is_narrow(uint32_t link)
{
    return link_group(link) - 1 < MAX_NARROW;
}

static inline bool link_failed(uint32_t link)
{
    return link & LINK_FAILED;
}

/* For a link that has not failed. */
static inline uint32_t link_target(uint32_t link)
{
    return link >> LINK_TARGET_SHIFT;
}

/* Consecutive items of a section. */
struct range {
    uint32_t first, size;
};

enum { MAX_PAGE_SHIFT = 31 };

struct wide_group {
    struct range calls;
    uint32_t first_page, last_page; /* the last is counted from the first, and also has all later offsets */
    uint32_t shift;                 /* an offset's page is the offset shifted right by this */
};

static inline uint32_t page_of(const struct wide_group *group, uint32_t offset)
{
    uint32_t page = offset >> group->shift;
    return page < group->last_page ? page : group->last_page;
}

/* The slot of a table where the search for a hash starts, chosen by the hash's upper bits. */
static inline uint32_t home_slot(struct range table, uint32_t hash)
{
    return table.first + (uint32_t)((uint64_t)hash * table.size >> 32);
}

static inline uint8_t offset_fingerprint(uint32_t offset)
{
    return (uint8_t)offset;
}

/* A *shape* is the set of fields that an identity has. A match on a higher field is more exact. */
enum { HAS_TOKEN = 1, HAS_HASH = 2, HAS_ID = 4, SHAPE_COUNT = 8 };

static inline unsigned method_shape(inlay_method method)
{
    return (method.token ? HAS_TOKEN : 0U) | (method.hash ? HAS_HASH : 0U) | (method.id ? HAS_ID : 0U);
}

/* The fields that both know and that are equal. */
static inline unsigned agreeing_fields(inlay_method a, inlay_method b)
{
    return method_shape(a) & ((a.token == b.token ? HAS_TOKEN : 0U) | (a.hash == b.hash ? HAS_HASH : 0U) |
                              (a.id == b.id ? HAS_ID : 0U));
}

static inline bool methods_match(inlay_method a, inlay_method b)
{
    unsigned common = method_shape(a) & method_shape(b);
    return common && agreeing_fields(a, b) == common;
}

/*
 * A query compares only the fields that it shares with an entry. So a directory stores each entry under every
 * subset of its fields, with one hash table for each subset. A query then makes one probe for each shape of
 * entry that is present, however many entries share a key.
 *
 * There are two sets of these tables. One includes the entry's place (its offset or variant) in the key, and
 * the other does not.
 */
enum filing { BY_PLACE, WITHOUT_PLACE, FILING_COUNT };

struct directory {
    inlay_node parent;
    uint32_t shapes; /* a bit for each shape present */
    struct range tables[FILING_COUNT][SHAPE_COUNT];
};

/* The roots' directory comes first. */
enum { ROOT_DIRECTORY = 0 };

/*
 * For each run of this many nodes, and once more for the end, the index has the position of the first
 * attribute that is not before the run. A search for a node's attributes then stays within a few cache lines.
 */
enum { NODES_PER_ATTRIBUTE_START = 32 };

static inline uint32_t attribute_start_count(const inlay_table *table)
{
    return (table_node_count(table) - 1) / NODES_PER_ATTRIBUTE_START + 2;
}

/* The index sections of a table, by type. */
struct index {
    const struct key *keys;
    const uint8_t *fingerprints;
    const uint64_t *ids; /* NULL if no node has one */
    const struct wide_group *wide_groups;
    const uint32_t *pages; /* a narrow link each, or an empty one if the page has too many calls */
    const struct directory *directories;
    const uint32_t *slots;
};

static inline inlay_method index_method(const struct index *index, inlay_node node)
{
    return (inlay_method){index->keys[node].token, index->keys[node].hash, index->ids ? index->ids[node] : 0};
}

static inline struct index table_index(const inlay_table *table)
{
    return (struct index){
        .keys = SECTION_ITEMS(table, SECTION_KEYS, struct key),
        .fingerprints = SECTION_ITEMS(table, SECTION_FINGERPRINTS, uint8_t),
        .ids = table->sections[SECTION_IDS].size ? SECTION_ITEMS(table, SECTION_IDS, uint64_t) : NULL,
        .wide_groups = SECTION_ITEMS(table, SECTION_WIDE_GROUPS, struct wide_group),
        .pages = SECTION_ITEMS(table, SECTION_PAGES, uint32_t),
        .directories = SECTION_ITEMS(table, SECTION_DIRECTORIES, struct directory),
        .slots = SECTION_ITEMS(table, SECTION_SLOTS, uint32_t),
    };
}

static inline inlay_node link_node(const inlay_table *table, uint32_t link)
{
    uint32_t target = link_target(link & ~LINK_FAILED);
    switch (link_group(link)) {
    case GROUP_EMPTY:
        return target;
    case GROUP_WIDE:
        return table_nodes(table)[table_index(table).wide_groups[target].calls.first].parent;
    case GROUP_DIRECTORY:
        return table_index(table).directories[target].parent;
    default:
        return table_nodes(table)[target].parent;
    }
}

#endif
