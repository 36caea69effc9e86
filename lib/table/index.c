/* Building the lookup index. This is where precedence among duplicate entries is resolved. */
#include "table/index.h"

#include <stdlib.h>

#include "table/directory.h"
#include "table/name.h"
#include "table/rivals.h"
#include "table/sizes.h"
#include "table/table.h"
#include "table/wide_groups.h"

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

/* An entry known only by an id that is being ignored may still be known by its name. */
static uint32_t hash_without_id(const struct indexer *indexer, const struct node *node)
{
    const char *name = table_string(indexer->table, node->name);
    bool only_id = node->id && !node->token && !node->hash;
    return only_id && inl_name_is_whole(name) ? inlay_name_hash(name) : node->hash;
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
                         link_to(GROUP_EMPTY, i) | (node->flags & INLAY_FAILED ? LINK_FAILED : 0)};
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
            INL_TRY(
                inl_wide_group_build(indexer->sections, (struct range){first, count}, link, indexer->error));
        else if (!inl_has_rivals(&indexer->index, first, count))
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
    /* Children come first, because a wide group may move their keys. */
    for (inlay_node node = indexer->count - 1; node > 0; node--) {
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
