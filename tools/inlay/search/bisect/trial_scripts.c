#include "search/bisect/trial_scripts.h"

#include "base/memory.h"
#include "model/decisions.h"
#include "model/tree.h"

static uint64_t row_method(const struct alignment *scripts, uint32_t row)
{
    return method_key(alignment_entry(scripts, row, scripts->rows[row].pair.node[NEW] ? NEW : OLD).method);
}

uint64_t trial_scripts_callee(const struct trial_scripts *trial_scripts, uint32_t suspect)
{
    return row_method(&trial_scripts->scripts, trial_scripts->rows[suspect]);
}

bool trial_scripts_is_lost_inline(const struct trial_scripts *trial_scripts, uint32_t suspect)
{
    return trial_scripts->scripts.rows[trial_scripts->rows[suspect]].inlined[OLD];
}

uint32_t trial_scripts_find_renumbered(const struct trial_scripts *trial_scripts)
{
    const struct alignment *scripts = &trial_scripts->scripts;
    for (uint32_t at = 1; at < scripts->count; at++) {
        const struct row *row = &scripts->rows[at];
        /* Only a lost inline is copied from the good script into a trial. */
        if (!row->depth || !row->inlined[OLD] || row->inlined[NEW] || !row->pair.node[NEW] ||
            row->pair.kind != PAIR_SURE)
            continue;
        inlay_entry old = alignment_entry(scripts, at, OLD), new = alignment_entry(scripts, at, NEW);
        bool has_other_token = old.method.token && new.method.token &&old.method.token != new.method.token;
        bool has_moved = old.offset != new.offset && !((old.flags | new.flags) & INLAY_ANY_OFFSET);
        if (has_other_token || has_moved)
            return at;
    }
    return 0;
}

/* What the good script inlined inside a lost inline goes with it. */
static bool is_suspect(const struct row *rows, uint32_t at)
{
    const struct row *row = &rows[at];
    return row->depth > 0 && row->inlined[OLD] != row->inlined[NEW] && rows[row->parent].inlined[NEW] &&
           row->pair.kind != PAIR_REPEAT;
}

struct trial_scripts trial_scripts_make(const inlay_table *good, const inlay_table *failing,
                                        name_keys_function *name_keys, bool by_callee)
{
    struct trial_scripts trial_scripts = {.scripts =
                                              alignment_make(good, failing, name_keys, ALIGN_AS_REPLAYED)};
    const struct row *rows = trial_scripts.scripts.rows;
    size_t row_count = trial_scripts.scripts.count;
    trial_scripts.suspects = memory_zeroed(row_count, sizeof *trial_scripts.suspects);
    trial_scripts.rows = memory_zeroed(row_count, sizeof *trial_scripts.rows);
    trial_scripts.suspect_of = memory_zeroed(row_count, sizeof *trial_scripts.suspect_of);
    uint64_t *sites = memory_zeroed(row_count, sizeof *sites);

    trial_scripts.suspect_of[0] = NO_SUSPECT;
    for (uint32_t row = 1; row < row_count; row++) {
        uint64_t method = row_method(&trial_scripts.scripts, row);
        uint32_t offset =
            alignment_entry(&trial_scripts.scripts, row, rows[row].pair.node[NEW] ? NEW : OLD).offset;
        sites[row] = key_with(key_with(sites[rows[row].parent], method), offset);
        trial_scripts.suspect_of[row] = is_suspect(rows, row) ? trial_scripts.count++ : NO_SUSPECT;
        if (trial_scripts.suspect_of[row] == NO_SUSPECT)
            continue;
        trial_scripts.rows[trial_scripts.suspect_of[row]] = row;
        trial_scripts.suspects[trial_scripts.suspect_of[row]] =
            (struct suspect){trial_scripts.suspect_of[rows[row].parent], by_callee ? method : sites[row]};
    }
    free(sites);
    return trial_scripts;
}

void trial_scripts_free(struct trial_scripts *trial_scripts)
{
    alignment_free(&trial_scripts->scripts);
    free(trial_scripts->suspects);
    free(trial_scripts->rows);
    free(trial_scripts->suspect_of);
}

struct trial_script {
    const struct trial_scripts *trial_scripts;
    const bool *applied;
    enum trial_form form;
    struct builder *builder;
    inlay_node *copies; /* by row */
};

/* The script whose decision a row has in this trial. */
static enum side decider(const struct trial_script *trial, uint32_t row)
{
    uint32_t suspect = trial->trial_scripts->suspect_of[row];
    return suspect == NO_SUSPECT || trial->applied[suspect] ? NEW : OLD;
}

static bool inlines_anything(const struct trial_script *trial, uint32_t root)
{
    const struct alignment *scripts = &trial->trial_scripts->scripts;
    for (uint32_t row = root + 1; row < scripts->rows[root].end; row = scripts->rows[row].end)
        if (scripts->rows[row].inlined[decider(trial, row)])
            return true;
    inlay_entry entry = alignment_entry(scripts, root, NEW);
    return !tree_refuses_unlisted_calls(alignment_table(scripts, NEW), &entry);
}

/* The functions that add a row say whether the rows below it are still to be added. */
static bool add_root(struct trial_script *trial, uint32_t at)
{
    const struct alignment *scripts = &trial->trial_scripts->scripts;
    const struct pair *pair = &scripts->rows[at].pair;
    if (pair->kind == PAIR_REPEAT || pair->again)
        return false;
    if (!pair->node[NEW]) {
        /* The good run compiled it, as a trial that takes an inline back may. */
        if (trial->form != TRIAL_WHOLE)
            builder_copy_tree(trial->builder, INLAY_SCRIPT, alignment_table(scripts, OLD), pair->node[OLD]);
        return false;
    }
    /* A profile shapes the code even where nothing is inlined. */
    bool has_profile = inlay_node_value(alignment_table(scripts, NEW), pair->node[NEW], INLAY_KEY_PROFILE);
    bool is_needed = trial->form == TRIAL_WHOLE ||
                     (trial->form == TRIAL_CLOSED && (has_profile || trial->trial_scripts->keeps_roots));
    if (!is_needed && !inlines_anything(trial, at))
        return false;
    inlay_entry entry = alignment_entry(scripts, at, NEW);
    trial->copies[at] =
        copy_changed_root(trial->builder, alignment_table(scripts, NEW), pair->node[NEW], &entry);
    return true;
}

static void add_refusal(struct trial_script *trial, uint32_t at)
{
    const struct alignment *scripts = &trial->trial_scripts->scripts;
    const struct row *row = &scripts->rows[at];
    const inlay_table *table = alignment_table(scripts, NEW);
    inlay_entry caller = alignment_entry(scripts, row->parent, NEW);
    bool unwanted = trial->form == TRIAL_BARE || (trial->form == TRIAL_CLOSED && row->inlined[NEW]);
    if (!row->pair.node[NEW] || (unwanted && tree_refuses_unlisted_calls(table, &caller)))
        return;
    inlay_entry entry = alignment_entry(scripts, at, NEW);
    if (row->inlined[NEW])
        decision_flip(&entry, REASON_BISECT_VETOED);
    builder_copy_node(trial->builder, trial->copies[row->parent], table, row->pair.node[NEW], &entry);
}

static bool add_call(struct trial_script *trial, uint32_t at)
{
    const struct alignment *scripts = &trial->trial_scripts->scripts;
    const struct row *row = &scripts->rows[at];
    enum side side = decider(trial, at);
    const inlay_table *table = alignment_table(scripts, side);
    inlay_node parent = trial->copies[row->parent];
    if (row->pair.kind == PAIR_REPEAT || (row->pair.again && side == NEW))
        return false;
    if (!row->inlined[side]) {
        add_refusal(trial, at);
        return false;
    }
    if (side == OLD) {
        builder_copy_tree(trial->builder, parent, table, row->pair.node[OLD]);
        return false;
    }
    inlay_entry entry = alignment_entry(scripts, at, NEW);
    trial->copies[at] = builder_copy_node(trial->builder, parent, table, row->pair.node[NEW], &entry);
    return true;
}

void trial_scripts_build(struct builder *builder, const struct trial_scripts *trial_scripts,
                         const bool *applied, enum trial_form form)
{
    const struct alignment *scripts = &trial_scripts->scripts;
    builder_begin_like(builder, alignment_table(scripts, NEW));
    struct trial_script trial = {trial_scripts, applied, form, builder,
                                 memory_zeroed(scripts->count, sizeof(inlay_node))};
    if (form != TRIAL_WHOLE) {
        inlay_entry script = inlay_node_entry(alignment_table(scripts, NEW), INLAY_SCRIPT);
        script.unlisted_methods = INLAY_FALLBACK_NOINLINE;
        builder_set_fallbacks(trial.builder, &script);
    }
    for (uint32_t row = 1; row < scripts->count;) {
        bool descend = scripts->rows[row].depth == 0 ? add_root(&trial, row) : add_call(&trial, row);
        row = descend ? row + 1 : scripts->rows[row].end;
    }
    free(trial.copies);
}
