#include "search/bisect/suspect_roots.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/names/names.h"

/* Each trial's script numbers its nodes anew, but keeps their identities. */
static uint64_t key_of_root(inlay_entry root)
{
    return key_with(method_key(root.method), root.variant);
}

struct suspect_roots suspect_roots_make(const struct trial_scripts *trial_scripts)
{
    struct suspect_roots all = {
        .trial_scripts = trial_scripts,
        .items = memory_zeroed(trial_scripts->count, sizeof *all.items),
        .of_suspect = memory_zeroed(trial_scripts->count, sizeof *all.of_suspect),
        .by_root = memory_zeroed(trial_scripts->count, sizeof *all.by_root),
    };
    const struct row *rows = trial_scripts->scripts.rows;
    uint32_t root = 1;
    for (uint32_t suspect = 0; suspect < trial_scripts->count; suspect++) {
        while (rows[root].end <= trial_scripts->rows[suspect])
            root = rows[root].end;
        if (!all.count || all.items[all.count - 1].row != root) {
            all.by_root[all.count] =
                (struct keyed){key_of_root(alignment_entry(&trial_scripts->scripts, root, NEW)), all.count};
            all.items[all.count++] = (struct suspect_root){.row = root, .in_every_failure = true};
        }
        all.of_suspect[suspect] = all.count - 1;
    }
    keyed_sort(all.by_root, all.count);
    return all;
}

void suspect_roots_free(struct suspect_roots *suspect_roots)
{
    free(suspect_roots->items);
    free(suspect_roots->of_suspect);
    free(suspect_roots->by_root);
}

void suspect_roots_begin_trial(struct suspect_roots *suspect_roots)
{
    for (uint32_t i = 0; i < suspect_roots->count; i++)
        suspect_roots->items[i].is_required = suspect_roots->items[i].in_this_trial = false;
}

static void mark_root(const struct suspect_roots *all, const inlay_table *script, inlay_node root,
                      bool *marks)
{
    uint64_t key = key_of_root(inlay_node_entry(script, root));
    for (size_t at = keyed_find(all->by_root, all->count, key);
         at < all->count && all->by_root[at].key == key; at++)
        marks[all->by_root[at].index] = true;
}

static void read_journal(struct suspect_roots *all, const struct journal_file *process,
                         const inlay_table *script, bool *optimised)
{
    uint32_t node_count = inlay_table_sizes(script).nodes;
    struct journal_entry it;
    for (size_t position = 0; journal_next(process, &position, &it);) {
        if (it.event.kind >= METHOD_OPTIMISED)
            all->is_tiered |= (it.event.variant & (INLAY_VARIANT_TIER0 | INLAY_VARIANT_TIER1)) != 0;
        if (it.event.kind == METHOD_OPTIMISED && it.event.node != INLAY_NONE && it.event.node < node_count)
            mark_root(all, script, it.event.node, optimised);
    }
}

void suspect_roots_observe(struct suspect_roots *suspect_roots, const struct run *run, enum result result)
{
    const inlay_table *script = run->request.script;
    bool *listed = memory_zeroed(suspect_roots->count, sizeof *listed);
    bool *optimised = memory_zeroed(suspect_roots->count, sizeof *optimised);
    for (inlay_node root = inlay_node_child(script, INLAY_SCRIPT); root; root = inlay_node_next(script, root))
        mark_root(suspect_roots, script, root, listed);
    for (size_t i = 0; i < run->journals.count; i++)
        read_journal(suspect_roots, &run->journals.processes[i], script, optimised);
    for (uint32_t i = 0; i < suspect_roots->count; i++) {
        struct suspect_root *suspect_root = &suspect_roots->items[i];
        suspect_root->in_this_trial |= optimised[i];
        if (result == PASSES)
            suspect_root->in_a_pass |= optimised[i];
        else if (listed[i])
            suspect_root->in_every_failure &= optimised[i];
    }
    free(listed);
    free(optimised);
}

bool suspect_root_is_absent(const struct suspect_roots *suspect_roots,
                            const struct suspect_root *suspect_root)
{
    return suspect_roots->is_tiered && suspect_root->is_required && suspect_root->in_every_failure &&
           !suspect_root->in_this_trial;
}

uint32_t suspect_roots_count_absent(const struct suspect_roots *suspect_roots)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < suspect_roots->count; i++)
        count += suspect_root_is_absent(suspect_roots, &suspect_roots->items[i]);
    return count;
}

bool suspect_roots_are_all_absent(const struct suspect_roots *suspect_roots)
{
    for (uint32_t i = 0; i < suspect_roots->count; i++)
        if (suspect_roots->items[i].in_this_trial)
            return false;
    return suspect_roots->count > 0;
}

const char *suspect_roots_describe_absent(struct strings *strings, const struct suspect_roots *suspect_roots)
{
    const struct suspect_root *first = suspect_roots->items;
    while (!suspect_root_is_absent(suspect_roots, first))
        first++;
    inlay_entry root = alignment_entry(&suspect_roots->trial_scripts->scripts, first->row, NEW);
    uint32_t others = suspect_roots_count_absent(suspect_roots) - 1;
    char variant[INLAY_VARIANT_TEXT_SIZE];
    const char *tier =
        root.variant ? strings_format(strings, " [%s]", inlay_variant_text(root.variant, variant)) : "";
    const char *rest =
        others ? strings_format(strings, "and %s were", counted(strings, others, "other method")) : "was";
    return strings_format(strings, "%s%s %s never optimised", method_label(strings, &root), tier, rest);
}
