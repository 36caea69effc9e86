/* Building the lookup index. This is where precedence among duplicate entries is resolved. */
#include "table/index.h"

#include <stdlib.h>

#include "table/directory.h"
#include "table/name.h"
#include "table/sizes.h"
#include "table/table.h"

struct indexer {
    const inlay_table *table;
    const struct node *nodes;
    uint32_t count;
    struct buffer sections[SECTION_COUNT];
    struct buffer roots, calls; /* lists of nodes, for building directories */
    struct index index;         /* only its keys and ids */
    inlay_error *error;
};

/* Lookups access the index at random, so its large arrays use huge pages to avoid TLB misses. */
static void *allocate_array(struct buffer *section, size_t size)
{
    return inl_buffer_reserve(section, size) ? inl_buffer_extend(section, size) : NULL;
}

/* If memory runs out, the section simply stays where it is. */
static void move_to_huge_pages(struct buffer *section)
{
    if (section->size >= LARGE_BUFFER)
        inl_buffer_reserve(section, section->size);
}

/* An entry known only by an id that is being ignored may still be known by its name. */
static uint32_t hash_without_id(const struct indexer *indexer, const struct node *node)
{
    const char *name = table_string(indexer->table, node->name);
    bool only_id = node->id && !node->token && !node->hash;
    return only_id && inl_name_is_whole(name) ? inlay_name_hash(name) : node->hash;
}

static uint32_t link_to(uint32_t group, uint32_t target)
{
    return target << LINK_TARGET_SHIFT | group;
}

static bool copy_keys(struct indexer *indexer, bool with_ids)
{
    struct key *keys = allocate_array(&indexer->sections[SECTION_KEYS], indexer->count * sizeof *keys);
    uint8_t *fingerprints =
        allocate_array(&indexer->sections[SECTION_FINGERPRINTS], (size_t)indexer->count + SPARE_FINGERPRINTS);
    if (!keys || !fingerprints)
        return false;
    uint64_t any_id = 0;
    for (inlay_node i = 0; i < indexer->count; i++) {
        const struct node *node = &indexer->nodes[i];
        keys[i] =
            (struct key){node->token, with_ids ? node->hash : hash_without_id(indexer, node), node->place,
                         link_to(node->flags & INLAY_FAILED ? GROUP_FAILED : GROUP_EMPTY, i)};
        fingerprints[i] = offset_fingerprint(node->place);
        any_id |= node->id;
        if (i && node->parent == INLAY_SCRIPT)
            inl_buffer_append(&indexer->roots, &i, sizeof i);
    }
    memset(fingerprints + indexer->count, 0, SPARE_FINGERPRINTS);
    indexer->index.keys = keys;
    if (!with_ids || !any_id)
        return true;

    uint64_t *ids = allocate_array(&indexer->sections[SECTION_IDS], indexer->count * sizeof *ids);
    for (inlay_node i = 0; ids && i < indexer->count; i++)
        ids[i] = indexer->nodes[i].id;
    indexer->index.ids = ids;
    return ids != NULL;
}

/* Whether, if the siblings were at the same offset, some query could match both and need the later one. */
static bool are_rival_callees(const struct index *index, inlay_node earlier, inlay_node later)
{
    inlay_method a = index_method(index, earlier);
    inlay_method b = index_method(index, later);
    unsigned differing = method_shape(a) & method_shape(b) & ~agreeing_fields(a, b);
    if (!(method_shape(a) & ~differing) || !(method_shape(b) & ~differing))
        return false;
    return method_shape(a) != method_shape(b) ||
           (link_failed(index->keys[earlier].link) && !link_failed(index->keys[later].link));
}

static inline bool are_rivals(const struct index *index, inlay_node earlier, inlay_node later)
{
    return index->keys[earlier].place == index->keys[later].place && are_rival_callees(index, earlier, later);
}

/* Calls usually come in order of offset, and one that is past all the earlier ones has no rival among them.
 */
static bool has_rivals(const struct index *index, inlay_node first, uint32_t count)
{
    uint32_t highest = index->keys[first].place;
    for (inlay_node later = first + 1; later < first + count; later++) {
        if (index->keys[later].place > highest) {
            highest = index->keys[later].place;
            continue;
        }
        for (inlay_node earlier = first; earlier < later; earlier++)
            if (are_rivals(index, earlier, later))
                return true;
    }
    return false;
}

/*
 * Fills a wide group's hash table, keeping calls at the same offset in order. Returns false if there are
 * rivals, or if a call finds no free slot near its home slot.
 */
static bool scatter(struct indexer *indexer, struct range group, inlay_node first, uint32_t count)
{
    uint8_t *fingerprints = BUFFER_ITEMS(indexer->sections[SECTION_WIDE_FINGERPRINTS], uint8_t);
    uint32_t *nodes = BUFFER_ITEMS(indexer->sections[SECTION_WIDE_NODES], uint32_t);
    for (inlay_node node = first; node < first + count; node++) {
        uint32_t offset = indexer->index.keys[node].place;
        uint32_t home = home_slot(group, offset_hash(offset));
        uint32_t at = home;
        for (; nodes[at]; at++)
            if (at + 1 == home + LANES || are_rivals(&indexer->index, nodes[at], node))
                return false;
        nodes[at] = node;
        fingerprints[at] = offset_fingerprint(offset);
    }
    return true;
}

/* Leaves `*link` alone if the group needs a directory. */
static inlay_status try_wide(struct indexer *indexer, inlay_node first, uint32_t count, uint32_t *link)
{
    struct buffer *groups = &indexer->sections[SECTION_WIDE_GROUPS];
    struct buffer *fingerprints = &indexer->sections[SECTION_WIDE_FINGERPRINTS];
    struct buffer *nodes = &indexer->sections[SECTION_WIDE_NODES];
    struct wide_group group = {{(uint32_t)fingerprints->size, 2 * count}, indexer->nodes[first].parent};
    size_t places = (size_t)group.homes.size + LANES - 1;
    if (!inl_buffer_append_zeros(fingerprints, places) ||
        !inl_buffer_append_zeros(nodes, places * sizeof(uint32_t)))
        return inl_fail_memory(indexer->error);
    if (!scatter(indexer, group.homes, first, count)) {
        fingerprints->size -= places;
        nodes->size -= places * sizeof(uint32_t);
        return INLAY_OK;
    }
    *link = link_to(GROUP_WIDE, BUFFER_LENGTH(*groups, struct wide_group));
    return inl_buffer_append(groups, &group, sizeof group) ? INLAY_OK : inl_fail_memory(indexer->error);
}

static inlay_status build_directory(struct indexer *indexer, inlay_node parent, const struct buffer *children,
                                    struct directory *directory)
{
    if (children->failed)
        return inl_fail_memory(indexer->error);
    struct siblings siblings = {parent, BUFFER_ITEMS(*children, inlay_node),
                                BUFFER_LENGTH(*children, inlay_node)};
    return inl_directory_build(directory, indexer->index, indexer->nodes, siblings,
                               &indexer->sections[SECTION_SLOTS], indexer->error);
}

static inlay_status add_directory(struct indexer *indexer, inlay_node first, uint32_t *link)
{
    struct buffer *directories = &indexer->sections[SECTION_DIRECTORIES];
    if (directories->size > MAX_TABLE_BYTES - sizeof(struct directory))
        return inl_fail(indexer->error, INLAY_ERROR_LIMIT, TABLE_LIMIT_MESSAGE);
    *link = link_to(GROUP_DIRECTORY, BUFFER_LENGTH(*directories, struct directory));
    struct directory *added = inl_buffer_extend(directories, sizeof *added);
    if (!added)
        return inl_fail_memory(indexer->error);
    indexer->calls.size = 0;
    for (inlay_node call = first; call; call = indexer->nodes[call].next)
        inl_buffer_append(&indexer->calls, &call, sizeof call);
    return build_directory(indexer, indexer->nodes[first].parent, &indexer->calls, added);
}

static inlay_status link_calls(struct indexer *indexer, inlay_node first, uint32_t *link)
{
    uint32_t count = 1;
    unsigned flags = indexer->nodes[first].flags;
    for (const struct node *call = &indexer->nodes[first]; call->next; count++)
        flags |= (++call)->flags;
    if (!(flags & INLAY_ANY_OFFSET)) {
        if (count > MAX_NARROW)
            INL_TRY(try_wide(indexer, first, count, link));
        else if (!has_rivals(&indexer->index, first, count))
            *link = link_to(count, first);
    }
    return link_group(*link) != GROUP_EMPTY ? INLAY_OK : add_directory(indexer, first, link);
}

static bool list_attribute_starts(struct indexer *indexer)
{
    const struct attribute *attributes = SECTION_ITEMS(indexer->table, SECTION_ATTRIBUTES, struct attribute);
    uint32_t attribute_count = SECTION_LENGTH(indexer->table, SECTION_ATTRIBUTES, struct attribute);
    uint32_t count = attribute_start_count(indexer->table);
    uint32_t *starts = allocate_array(&indexer->sections[SECTION_ATTRIBUTE_STARTS], count * sizeof *starts);
    for (uint32_t run = 0, at = 0; starts && run < count; run++) {
        while (at < attribute_count && attributes[at].node < run * NODES_PER_ATTRIBUTE_START)
            at++;
        starts[run] = at;
    }
    return starts != NULL;
}

static inlay_status build(struct indexer *indexer, bool with_ids)
{
    struct buffer *directories = &indexer->sections[SECTION_DIRECTORIES];
    if (!copy_keys(indexer, with_ids) || !list_attribute_starts(indexer) ||
        !inl_buffer_extend(directories, sizeof(struct directory)))
        return inl_fail_memory(indexer->error);

    struct key *keys = BUFFER_ITEMS(indexer->sections[SECTION_KEYS], struct key);
    for (inlay_node node = 1; node < indexer->count; node++) {
        /* Calls listed below a failure stay in the script, where no query reaches them. */
        if (!indexer->nodes[node].child || link_failed(keys[node].link))
            continue;
        INL_TRY(link_calls(indexer, indexer->nodes[node].child, &keys[node].link));
    }
    /* Last, because a root's link says whether it lists any call. */
    return build_directory(indexer, INLAY_SCRIPT, &indexer->roots,
                           &BUFFER_ITEMS(*directories, struct directory)[ROOT_DIRECTORY]);
}

inlay_status inl_index_build(inlay_table *table, bool with_ids, inlay_error *error)
{
    struct indexer indexer = {
        .table = table, .nodes = table_nodes(table), .count = table_node_count(table), .error = error};
    table->ignores_ids = !with_ids;
    inlay_status status = build(&indexer, with_ids);
    inl_buffer_free(&indexer.roots);
    inl_buffer_free(&indexer.calls);
    move_to_huge_pages(&indexer.sections[SECTION_WIDE_NODES]);
    for (enum section section = FIRST_INDEX_SECTION; section < SECTION_COUNT; section++)
        inl_table_adopt(table, section, &indexer.sections[section]);
    if (status == INLAY_OK && inl_table_bytes(table, SECTION_NODES) > MAX_TABLE_BYTES)
        return inl_fail(error, INLAY_ERROR_LIMIT, TABLE_LIMIT_MESSAGE);
    if (status == INLAY_OK)
        inl_table_survey(table);
    return status;
}

inlay_status inl_index_full_view(const inlay_table *table, inlay_table **view, inlay_error *error)
{
    *view = calloc(1, sizeof **view);
    if (!*view)
        return inl_fail_memory(error);
    memcpy((*view)->sections, table->sections, FIRST_INDEX_SECTION * sizeof *table->sections);
    return inl_index_build(*view, true, error);
}
