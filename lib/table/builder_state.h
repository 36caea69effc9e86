/* The builder's structure, shared by the code that fills it and the code that turns it into a table. */
#ifndef INLAY_TABLE_BUILDER_STATE_H
#define INLAY_TABLE_BUILDER_STATE_H

#include "table/index_layout.h"
#include "table/layout.h"
#include "table/strings.h"

/*
 * A node's attributes are usually added together. Up to SCANNED_ATTRIBUTES of those that follow its first
 * without a gap are found by scanning, and only the others are in `numbers`.
 */
struct attribute_list {
    struct buffer items;
    struct map numbers; /* from node and key to position in `items`, plus 1 */
};

enum { SCANNED_ATTRIBUTES = 16 };

/*
 * A builder stores the same records as a table, so that they can be rearranged in place without a second
 * copy. A node starts as a *draft*. Drafts are in the order in which they were added, their strings are in
 * `strings`, and they use the draft_ members of struct node in place of `child` and `next`.
 *
 * *Sealing* turns the drafts into the table's nodes, and copies their strings to `placed`. Finishing seals
 * whatever is left. Attributes and rules keep their strings in `strings` until then, because a table stores
 * those after the strings of all nodes.
 */
struct inlay_builder {
    struct buffer nodes, rules;
    struct buffer paths; /* one for each rule */
    bool has_paths;      /* some rule has a condition on its path */
    struct attribute_list attributes, script_attributes;
    struct strings strings;
    struct buffer waiting_names; /* each a struct wanted_text; see builder_name_later */
    struct buffer copied_names;  /* the text of those that are not in the file as they stand */

    inlay_node first_draft;
    uint32_t first_draft_attribute;
    inlay_node last_sealed_root;
    bool seals_early;      /* otherwise every string comes from `strings`, and `placed` needs no slots */
    struct strings placed; /* in order of first use by a sealed node */
    size_t xml_bytes;      /* of a builder that seals early */
    struct buffer scratch; /* for sealing */
};

/* How far ahead of a pass over the nodes their strings are prefetched. */
enum { STRINGS_AHEAD = 24 };

static inline struct node *builder_node(const inlay_builder *builder, inlay_node node)
{
    return &BUFFER_ITEMS(builder->nodes, struct node)[node];
}

/* Whether the script is certain to be too large. Finishing checks the exact size. */
static inline bool builder_is_full(const inlay_builder *builder)
{
    enum { NODE_COST = sizeof(struct node) + sizeof(struct key) + 1 };
    _Static_assert(MAX_TABLE_BYTES / NODE_COST < 1U << NODE_BITS, "every node number fits in a link");
    size_t drafted = builder->strings.pool.size, placed = builder->placed.pool.size;
    return (uint64_t)BUFFER_LENGTH(builder->nodes, struct node) * NODE_COST + builder->attributes.items.size +
               builder->script_attributes.items.size + builder->rules.size +
               (drafted > placed ? drafted : placed) >=
           MAX_TABLE_BYTES;
}

/* Waiting names are prefetched this many at a time. */
enum { NAME_GROUP = 16 };

/* Prefetches the slots of the group that starts at `first`, and the likely matches of the group before. */
static inline void builder_prefetch_names(inlay_builder *builder, uint32_t first, uint32_t count)
{
    struct wanted_text *group = BUFFER_ITEMS(builder->waiting_names, struct wanted_text) + first;
    inl_strings_prefetch_slots(&builder->placed, group, count);
    if (first)
        inl_strings_prefetch_likely(&builder->placed, group - NAME_GROUP, NAME_GROUP);
}

/*
 * Returns a value for the name of a draft that has an identity, or 0 if memory runs out. The text is not
 * interned until the draft is sealed, and must last until then. It is copied only once that way, and what
 * interning will read is fetched meanwhile. The builder must seal early.
 */
INL_INLINE uint32_t builder_name_later(inlay_builder *builder, struct span name)
{
    enum { MAX_WAITING = 1 << 14 }; /* so that one huge method takes no more memory than many small ones */
    uint32_t position = BUFFER_LENGTH(builder->waiting_names, struct wanted_text);
    if (position == MAX_WAITING) {
        uint32_t string = 0;
        return inl_strings_intern(&builder->strings, name, &string, NULL) == INLAY_OK ? string : 0;
    }
    struct wanted_text *waiting = inl_buffer_extend(&builder->waiting_names, sizeof *waiting);
    if (!waiting)
        return 0;
    *waiting = (struct wanted_text){strings_hashed(name), 0};
    if (position % NAME_GROUP == NAME_GROUP - 1)
        builder_prefetch_names(builder, position + 1 - NAME_GROUP, NAME_GROUP);
    if (position >= 2 * NAME_GROUP)
        strings_prefetch_rest(&builder->placed, waiting - 2 * NAME_GROUP);
    return 2 * position + 1;
}

/* NULL if the name is in `strings`, where every offset is even. */
static inline const struct wanted_text *builder_waiting_name(const inlay_builder *builder, uint32_t name)
{
    return name % 2 ? &BUFFER_ITEMS(builder->waiting_names, struct wanted_text)[name / 2] : NULL;
}

#endif
