/*
 * The layout of a table: a few flat sections, which are the same in the heap and in an image.
 *
 * The first five sections hold the script, in a format that docs/reference/formats/image.md specifies and
 * that never changes. The others are the lookup index (index_layout.h), which is derived from them and may
 * change in any release.
 *
 * Node 0 is the script. Each root is followed by its calls, breadth first, so that siblings are adjacent and
 * one compilation reads one contiguous range of memory:
 *
 *     0 script | 1 Main | 2 Add, 3 Get, 4 Zero (in Main) | 5 Twice (in Get) | 6 Idle | ...
 */
#ifndef INLAY_TABLE_LAYOUT_H
#define INLAY_TABLE_LAYOUT_H

#include "base/contents.h"

enum section {
    SECTION_NODES,
    SECTION_ATTRIBUTES,
    SECTION_RULES,
    SECTION_STRINGS, /* each ends in a NUL; offset 0 is the empty string */
    SECTION_PATHS,   /* one for each rule, or none at all if no rule has a condition on its path */

    SECTION_KEYS,
    SECTION_FINGERPRINTS,
    SECTION_IDS,
    SECTION_WIDE_GROUPS,
    SECTION_PAGES,
    SECTION_DIRECTORIES,
    SECTION_SLOTS,
    SECTION_ATTRIBUTE_STARTS,

    SECTION_COUNT,
    FIRST_INDEX_SECTION = SECTION_KEYS
};

#define MAX_TABLE_BYTES UINT32_MAX
#define TABLE_LIMIT_MESSAGE "the script exceeds the limit of 4 GiB for a table"

enum {
    NODE_BITS = 26, /* enough for every node that fits in MAX_TABLE_BYTES */
    KNOWN_FLAGS = INLAY_FAILED | INLAY_ANY_OFFSET | INLAY_DEVIRTUALIZED | INLAY_GUARDED | INLAY_UNBOXED |
                  INLAY_COLLECT_DATA | INLAY_FORCE_INLINE | INLAY_UNIDENTIFIED,
    ROOT_FLAGS = INLAY_UNIDENTIFIED
};

struct node {
    uint64_t id;
    uint32_t token, hash;
    uint32_t place;        /* a call's offset, or a root's variant */
    uint32_t name, reason; /* strings */
    uint32_t il_size;
    uint32_t parent;
    /* A builder links a node only to its parent, and uses the other two links for the draft_ members. */
    union {
        uint32_t child;
        uint32_t draft_attribute; /* the position of its first attribute, plus 1 */
    };
    union {
        uint32_t next;
        struct {
            uint16_t draft_depth; /* 0 for the script, 1 for a root */
            uint16_t draft_is_dropped;
        };
    };
    uint16_t flags;
    uint8_t unlisted_calls, unlisted_methods;
};

/* Sorted by node, then by the bytes of the key. */
struct attribute {
    uint32_t node;
    uint32_t key, value; /* strings */
};

struct rule {
    uint32_t callee, root; /* strings */
    uint32_t offset;
    uint16_t verdict, has_offset;
};

struct rule_path {
    uint32_t via; /* a string */
    uint32_t depth, guard;
};

_Static_assert(sizeof(struct node) == 48 && sizeof(struct attribute) == 12 && sizeof(struct rule) == 16 &&
                   sizeof(struct rule_path) == 12,
               "these records are stored in images, without padding");

struct inlay_table {
    struct span sections[SECTION_COUNT];
    bool owned[SECTION_COUNT]; /* a section that is not owned lies in the image */
    struct contents image;
    bool ignores_ids;              /* the index was built without them, for a host of another scheme */
    struct rule_index *rule_index; /* NULL if there are no rules */

    /* Facts about the index, which inl_table_survey finds once. */
    uint64_t id_bytes;
    bool may_need_hash; /* some entry has a hash and no id */
};

#define SECTION_ITEMS(table, section, type) ((const type *)(const void *)(table)->sections[section].data)
#define SECTION_LENGTH(table, section, type) ((uint32_t)((table)->sections[section].size / sizeof(type)))

static inline const struct node *table_nodes(const inlay_table *table)
{
    return SECTION_ITEMS(table, SECTION_NODES, struct node);
}

static inline uint32_t table_node_count(const inlay_table *table)
{
    return SECTION_LENGTH(table, SECTION_NODES, struct node);
}

static inline bool table_has_paths(const inlay_table *table)
{
    return table->sections[SECTION_PATHS].size != 0;
}

static inline const char *table_string(const inlay_table *table, uint32_t string)
{
    return table->sections[SECTION_STRINGS].data + string;
}

#endif
