#include "compare/alignment.h"

#include "base/memory.h"
#include "compare/callee_index.h"
#include "model/names/names.h"

struct aligner {
    struct alignment alignment;
    size_t capacity;
    enum alignment_mode mode;
    struct pairs pending; /* the children of each row from the root down to the current one */
};

static void list_one_side(struct aligner *aligner, enum side side, inlay_node parent)
{
    const inlay_table *table = alignment_table(&aligner->alignment, side);
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        struct pair pair = {0};
        pair.node[side] = node;
        pairs_add(&aligner->pending, pair);
    }
}

/*
 * Many rows can *share* a new node: a borrowed body, or one that stands for several old entries. Its calls
 * matter there only as partners of old ones, and listing them all for each row would take quadratic time.
 * Returns whether the children are shared.
 */
static bool list_children(struct aligner *aligner, uint32_t at, bool is_shared)
{
    struct alignment *alignment = &aligner->alignment;
    struct script_pair *scripts = &alignment->scripts;
    const struct row *row = &alignment->rows[at];
    bool borrows = aligner->mode == ALIGN_BORROWING_BODIES;
    inlay_node parents[SIDES] = {INLAY_NONE, INLAY_NONE};
    for (enum side side = OLD; side < SIDES; side++)
        if (row->inlined[side] || (borrows && alignment_lists_calls(alignment, at, side)))
            parents[side] = row->pair.node[side];
    is_shared |= borrows && row->pair.again;
    if (borrows && !parents[NEW] && row->pair.node[NEW] && alignment_lists_calls(alignment, at, OLD)) {
        parents[NEW] = method_body(&scripts->side[NEW], row->pair.node[NEW]);
        is_shared = true;
    }

    if (parents[OLD] && parents[NEW])
        (is_shared ? pair_old_calls : pair_calls)(scripts, parents, &aligner->pending);
    else if (parents[OLD] || (parents[NEW] && !is_shared))
        list_one_side(aligner, parents[OLD] ? OLD : NEW, parents[OLD] | parents[NEW]);
    return is_shared;
}

static uint32_t add_row(struct aligner *aligner, const struct pair *pair, uint32_t parent)
{
    struct alignment *alignment = &aligner->alignment;
    /* That many rows take 160 GiB. */
    if (alignment->count == UINT32_MAX)
        memory_required(NULL);
    alignment->rows = memory_grow(alignment->rows, alignment->count, &aligner->capacity, sizeof(struct row));
    uint32_t at = alignment->count++;
    struct row *row = &alignment->rows[at];
    *row = (struct row){
        .pair = *pair, .parent = parent, .depth = parent ? alignment->rows[parent].depth + 1 : 0};
    for (enum side side = OLD; side < SIDES; side++)
        row->inlined[side] = pair->node[side] && !(alignment_entry(alignment, at, side).flags & INLAY_FAILED);
    return at;
}

/* Makes rows of the pending pairs from `first` on, and of all below them. */
static void add_rows(struct aligner *aligner, uint32_t parent, size_t first, bool are_shared)
{
    size_t end = aligner->pending.count;
    for (size_t i = first; i < end; i++) {
        struct pair pair = aligner->pending.items[i];
        if (are_shared && !pair.node[OLD] && !pair.calls[OLD])
            continue;
        uint32_t row = add_row(aligner, &pair, parent);
        bool shares_children = pair.kind != PAIR_REPEAT && list_children(aligner, row, are_shared);
        add_rows(aligner, row, end, shares_children);
    }
    aligner->pending.count = first;
    aligner->alignment.rows[parent].end = aligner->alignment.count;
}

struct alignment alignment_make(const inlay_table *old, const inlay_table *new, name_keys_function *name_keys,
                                enum alignment_mode mode)
{
    struct aligner aligner = {.alignment.scripts = {.side = {{.table = old}, {.table = new}},
                                                    .name_keys = name_keys,
                                                    .only_final = mode == ALIGN_FINAL_CODE,
                                                    .marks_insides = mode == ALIGN_BORROWING_BODIES},
                              .mode = mode};
    add_row(&aligner, &(struct pair){0}, 0);
    if (old)
        pair_roots(&aligner.alignment.scripts, &aligner.pending);
    else
        list_one_side(&aligner, NEW, INLAY_SCRIPT);
    add_rows(&aligner, 0, 0, false);
    callee_indexes_free(&aligner.alignment.scripts);
    free(aligner.pending.items);
    return aligner.alignment;
}

void alignment_free(struct alignment *alignment)
{
    method_index_free(&alignment->scripts.side[OLD]);
    method_index_free(&alignment->scripts.side[NEW]);
    free(alignment->rows);
}

inlay_entry alignment_entry(const struct alignment *alignment, uint32_t row, enum side side)
{
    inlay_node node = alignment->rows[row].pair.node[side];
    return node ? inlay_node_entry(alignment_table(alignment, side), node) : (inlay_entry){0};
}

bool alignment_lists_calls(const struct alignment *alignment, uint32_t row, enum side side)
{
    inlay_node node = alignment->rows[row].pair.node[side];
    return node && inlay_node_child(alignment_table(alignment, side), node);
}

inlay_entry alignment_describe(struct alignment *alignment, uint32_t row)
{
    const inlay_node *nodes = alignment->rows[row].pair.node;
    enum side side = nodes[NEW] ? NEW : OLD;
    inlay_entry entry = method_entry(&alignment->scripts.side[side], nodes[side]);
    if (name_has_signature(entry.name) || !nodes[OLD])
        return entry;
    const char *old_name = method_entry(&alignment->scripts.side[OLD], nodes[OLD]).name;
    if (!entry.name || name_has_signature(old_name))
        entry.name = old_name;
    return entry;
}

struct call_path alignment_path(struct alignment *alignment, uint32_t row)
{
    if (row == 0)
        return (struct call_path){0};
    struct call_path path = alignment_path(alignment, alignment->rows[row].parent);
    inlay_entry step = alignment_describe(alignment, row);
    path_append(&path, &step);
    return path;
}
