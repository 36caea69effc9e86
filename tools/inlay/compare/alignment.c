#include "compare/alignment.h"

#include <stdlib.h>

#include "cli/cli.h"
#include "hosts/dotnet/name_keys.h"
#include "report/call_path.h"

struct aligner {
    struct alignment alignment;
    size_t capacity;
    enum alignment_mode mode;
    struct pairs pending; /* the children of each row from the root down to the current one */
};

static void list_one_side(struct aligner *aligner, enum side side, inlay_node parent)
{
    const inlay_table *table = aligner->alignment.scripts[side].table;
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        struct pair pair = {0};
        pair.node[side] = node;
        pairs_add(&aligner->pending, pair);
    }
}

static void list_children(struct aligner *aligner, const struct row *row)
{
    struct method_index *scripts = aligner->alignment.scripts;
    inlay_node parents[SIDES] = {row->inlined[OLD] ? row->pair.node[OLD] : INLAY_NONE,
                                 row->inlined[NEW] ? row->pair.node[NEW] : INLAY_NONE};
    if (aligner->mode == ALIGN_BORROWING_BODIES && parents[OLD] && !parents[NEW] && row->pair.node[NEW] &&
        inlay_node_child(scripts[OLD].table, parents[OLD]))
        parents[NEW] = method_body(&scripts[NEW], row->pair.node[NEW]);

    if (parents[OLD] && parents[NEW])
        pair_calls(scripts, parents, &aligner->pending);
    else if (parents[OLD] || parents[NEW])
        list_one_side(aligner, parents[OLD] ? OLD : NEW, parents[OLD] | parents[NEW]);
}

static uint32_t add_row(struct aligner *aligner, const struct pair *pair, uint32_t parent)
{
    struct alignment *alignment = &aligner->alignment;
    if (alignment->count == UINT32_MAX)
        cli_die("the scripts have too many calls to compare");
    alignment->rows = cli_grow(alignment->rows, alignment->count, &aligner->capacity, sizeof(struct row));
    uint32_t at = alignment->count++;
    struct row *row = &alignment->rows[at];
    *row = (struct row){
        .pair = *pair, .parent = parent, .depth = parent ? alignment->rows[parent].depth + 1 : 0};
    for (enum side side = OLD; side < SIDES; side++)
        row->inlined[side] = pair->node[side] && !(alignment_entry(alignment, at, side).flags & INLAY_FAILED);
    return at;
}

/* Makes rows of the pending pairs from `first` on, and of all below them. */
static void add_rows(struct aligner *aligner, uint32_t parent, size_t first)
{
    size_t end = aligner->pending.count;
    for (size_t i = first; i < end; i++) {
        uint32_t row = add_row(aligner, &aligner->pending.items[i], parent);
        if (aligner->pending.items[i].kind != PAIR_REPEAT)
            list_children(aligner, &aligner->alignment.rows[row]);
        add_rows(aligner, row, end);
    }
    aligner->pending.count = first;
    aligner->alignment.rows[parent].end = aligner->alignment.count;
}

struct alignment alignment_make(const inlay_table *old, const inlay_table *new, enum alignment_mode mode)
{
    struct aligner aligner = {.alignment.scripts = {{.table = old}, {.table = new}}, .mode = mode};
    add_row(&aligner, &(struct pair){0}, 0);
    if (old)
        pair_roots(aligner.alignment.scripts, &aligner.pending);
    else
        list_one_side(&aligner, NEW, INLAY_SCRIPT);
    add_rows(&aligner, 0, 0);
    free(aligner.pending.items);
    return aligner.alignment;
}

void alignment_free(struct alignment *alignment)
{
    method_index_free(&alignment->scripts[OLD]);
    method_index_free(&alignment->scripts[NEW]);
    free(alignment->rows);
}

inlay_entry alignment_entry(const struct alignment *alignment, uint32_t row, enum side side)
{
    inlay_node node = alignment->rows[row].pair.node[side];
    return node ? inlay_node_entry(alignment->scripts[side].table, node) : (inlay_entry){0};
}

inlay_entry alignment_describe(struct alignment *alignment, uint32_t row)
{
    const inlay_node *nodes = alignment->rows[row].pair.node;
    enum side side = nodes[NEW] ? NEW : OLD;
    inlay_entry entry = method_entry(&alignment->scripts[side], nodes[side]);
    const char *old_name = alignment_entry(alignment, row, OLD).name;
    if (!name_has_signature(entry.name) && name_has_signature(old_name))
        entry.name = old_name;
    return entry;
}

char *alignment_label(struct alignment *alignment, uint32_t row)
{
    inlay_entry entry = alignment_describe(alignment, row);
    return entry_label(&entry, alignment->rows[row].depth == 0);
}

char *alignment_path(struct alignment *alignment, uint32_t row)
{
    char *path = alignment_label(alignment, row);
    while ((row = alignment->rows[row].parent))
        path = path_prepend(alignment_label(alignment, row), path);
    return path;
}
