#include "table/directory.h"

/*
 * Among equally exact entries, prefer a root that lists a call or a call that is an inline, then the first.
 */
static bool is_preferred(const struct index *index, bool roots, inlay_node node, inlay_node rival)
{
    uint32_t link = index->keys[node].link;
    uint32_t rival_link = index->keys[rival].link;
    bool strong = roots ? link_group(link) != GROUP_EMPTY : !link_failed(link);
    bool rival_strong = roots ? link_group(rival_link) != GROUP_EMPTY : !link_failed(rival_link);
    return strong != rival_strong ? strong : node < rival;
}

/* ---- Building ---- */

struct directory_builder {
    struct directory *directory;
    struct index index;
    const struct node *nodes;
    struct siblings siblings;
};

/* Roots lie far apart, so this prefetches the keys of a later sibling. */
INL_INLINE inlay_node sibling_at(const struct directory_builder *builder, uint32_t position)
{
    enum { AHEAD = 16 };
    if (position + AHEAD < builder->siblings.count) {
        inlay_node later = builder->siblings.list[position + AHEAD];
        __builtin_prefetch(&builder->index.keys[later]);
        if (builder->index.ids)
            __builtin_prefetch(&builder->index.ids[later]);
    }
    return builder->siblings.list[position];
}

/* A root with a variant is also filed without it, for queries of any variant. */
static bool is_filed(const struct directory_builder *builder, inlay_node node, enum filing filing)
{
    if (builder->siblings.parent == INLAY_SCRIPT)
        return filing == BY_PLACE || builder->index.keys[node].place != 0;
    return filing == (builder->nodes[node].flags & INLAY_ANY_OFFSET ? WITHOUT_PLACE : BY_PLACE);
}

/* Table 0 lists the entries with a hash but no id. inl_directory_needs_hash probes it. */
static bool is_filed_under(unsigned shape, unsigned fields)
{
    if (fields == 0)
        return (shape & (HAS_HASH | HAS_ID)) == HAS_HASH;
    return (shape & fields) == fields;
}

/* Sizes each table to be under four sevenths full. Returns how many slots the section then has. */
static uint64_t plan_tables(const struct directory_builder *builder, uint64_t used)
{
    struct directory *directory = builder->directory;
    uint32_t counts[FILING_COUNT][SHAPE_COUNT] = {0};
    for (uint32_t i = 0; i < builder->siblings.count; i++) {
        inlay_node node = sibling_at(builder, i);
        for (enum filing filing = 0; filing < FILING_COUNT; filing++)
            counts[filing][method_shape(index_method(&builder->index, node))] +=
                is_filed(builder, node, filing);
    }

    for (enum filing filing = 0; filing < FILING_COUNT; filing++) {
        for (unsigned fields = 0; fields < SHAPE_COUNT; fields++) {
            uint32_t entries = 0;
            for (unsigned shape = 1; shape < SHAPE_COUNT; shape++)
                entries += is_filed_under(shape, fields) ? counts[filing][shape] : 0;
            if (entries)
                directory->tables[filing][fields] =
                    (struct range){(uint32_t)used, entries + entries * 3 / 4 + 1};
            if (fields && counts[filing][fields])
                directory->shapes |= 1U << fields;
            used += directory->tables[filing][fields].size;
        }
    }
    return used;
}

/* Of entries that one probe cannot tell apart, only the winner is filed. */
static void file_entry(const struct directory_builder *builder, uint32_t *slots, inlay_node node,
                       enum filing filing)
{
    const struct index *index = &builder->index;
    struct probe probe = {
        .filing = filing, .method = index_method(index, node), .place = index->keys[node].place};
    probe.shape = method_shape(probe.method);
    for (probe.fields = 0; probe.fields < SHAPE_COUNT; probe.fields++) {
        if (!is_filed_under(probe.shape, probe.fields))
            continue;
        uint32_t *slot = &slots[probe_slot(index, builder->directory->tables[filing][probe.fields], &probe)];
        if (!*slot ||
            is_preferred(index, builder->siblings.parent == INLAY_SCRIPT, node, *slot >> SLOT_NODE_SHIFT))
            *slot = node << SLOT_NODE_SHIFT | probe_tag(&probe, probe_hash(&probe));
    }
}

inlay_status inl_directory_build(struct directory *directory, struct index index, const struct node *nodes,
                                 struct siblings siblings, struct buffer *slots, inlay_error *error)
{
    *directory = (struct directory){.parent = siblings.parent};
    struct directory_builder builder = {directory, index, nodes, siblings};
    uint64_t bytes = sizeof(uint32_t) * plan_tables(&builder, BUFFER_LENGTH(*slots, uint32_t));
    if (bytes > MAX_TABLE_BYTES)
        return inl_fail(error, INLAY_ERROR_LIMIT, TABLE_LIMIT_MESSAGE);
    /* Huge pages help the filing too. The roots come last, so a section is moved only once. */
    if (siblings.parent == INLAY_SCRIPT && bytes >= LARGE_BUFFER)
        inl_buffer_reserve(slots, (size_t)bytes);
    if (!inl_buffer_append_zeros(slots, (size_t)bytes - slots->size))
        return inl_fail_memory(error);

    uint32_t *filled = BUFFER_ITEMS(*slots, uint32_t);
    builder.index.slots = filled;
    for (uint32_t i = 0; i < siblings.count; i++) {
        inlay_node node = sibling_at(&builder, i);
        for (enum filing filing = 0; filing < FILING_COUNT; filing++)
            if (is_filed(&builder, node, filing))
                file_entry(&builder, filled, node, filing);
    }
    return INLAY_OK;
}

/* ---- Searching ---- */

/* The best match of any shape, for the filing, method and place in `probe`. */
static inlay_node find_best(const struct index *index, uint32_t directory, struct probe probe)
{
    inlay_node best = INLAY_NONE;
    int best_field = 0;
    for (uint32_t shapes = index->directories[directory].shapes; shapes; shapes &= shapes - 1) {
        probe.shape = first_lane(shapes);
        probe.fields = probe.shape & method_shape(probe.method);
        inlay_node node = probe.fields ? run_probe(index, directory, &probe) : INLAY_NONE;
        if (!node)
            continue;
        int field = 32 - __builtin_clz(probe.fields);
        if (field > best_field ||
            (field == best_field && is_preferred(index, directory == ROOT_DIRECTORY, node, best))) {
            best = node;
            best_field = field;
        }
    }
    return best;
}

static struct probe exact_probe(inlay_method method, uint32_t place)
{
    return (struct probe){.filing = BY_PLACE, .method = method, .place = place};
}

/* The probe to try when no entry has the same offset or variant. */
static struct probe loose_probe(uint32_t directory, inlay_method method, uint32_t place)
{
    bool wants_any_variant = directory == ROOT_DIRECTORY && place != 0;
    return (struct probe){.filing = wants_any_variant ? BY_PLACE : WITHOUT_PLACE, .method = method};
}

inlay_node inl_directory_find(const struct index *index, uint32_t directory, inlay_method method,
                              uint32_t place)
{
    inlay_node exact = find_best(index, directory, exact_probe(method, place));
    return exact ? exact : find_best(index, directory, loose_probe(directory, method, place));
}

static bool has_hashed_candidate(const struct index *index, uint32_t directory, struct probe probe)
{
    for (probe.shape = HAS_HASH; probe.shape <= (HAS_HASH | HAS_TOKEN); probe.shape++) {
        probe.fields = probe.shape & method_shape(probe.method);
        if ((index->directories[directory].shapes >> probe.shape & 1) && run_probe(index, directory, &probe))
            return true;
    }
    return false;
}

bool inl_directory_needs_hash(const struct index *index, uint32_t directory, inlay_method method,
                              uint32_t place)
{
    return has_hashed_candidate(index, directory, exact_probe(method, place)) ||
           has_hashed_candidate(index, directory, loose_probe(directory, method, place));
}
