#include "search/witnesses.h"

#include "base/memory.h"
#include "base/text.h"
#include "model/names.h"

/* Each trial's script numbers its nodes anew, but keeps their identities. */
static uint64_t key_of_root(inlay_entry root)
{
    return key_with(method_key(root.method), root.variant);
}

struct witnesses witnesses_make(const struct lineup *lineup)
{
    struct witnesses all = {
        .lineup = lineup,
        .items = memory_zeroed(lineup->count, sizeof *all.items),
        .of_suspect = memory_zeroed(lineup->count, sizeof *all.of_suspect),
        .by_root = memory_zeroed(lineup->count, sizeof *all.by_root),
    };
    const struct row *rows = lineup->scripts.rows;
    uint32_t root = 1;
    for (uint32_t suspect = 0; suspect < lineup->count; suspect++) {
        while (rows[root].end <= lineup->rows[suspect])
            root = rows[root].end;
        if (!all.count || all.items[all.count - 1].row != root) {
            all.by_root[all.count] =
                (struct keyed){key_of_root(alignment_entry(&lineup->scripts, root, NEW)), all.count};
            all.items[all.count++] = (struct witness){.row = root, .in_every_failure = true};
        }
        all.of_suspect[suspect] = all.count - 1;
    }
    keyed_sort(all.by_root, all.count);
    return all;
}

void witnesses_free(struct witnesses *witnesses)
{
    free(witnesses->items);
    free(witnesses->of_suspect);
    free(witnesses->by_root);
}

void witnesses_begin_trial(struct witnesses *witnesses)
{
    for (uint32_t i = 0; i < witnesses->count; i++)
        witnesses->items[i].is_called = witnesses->items[i].in_this_trial = false;
}

static void mark_root(const struct witnesses *all, const inlay_table *script, inlay_node root, bool *marks)
{
    uint64_t key = key_of_root(inlay_node_entry(script, root));
    for (size_t at = keyed_find(all->by_root, all->count, key);
         at < all->count && all->by_root[at].key == key; at++)
        marks[all->by_root[at].index] = true;
}

static void read_journal(struct witnesses *all, const struct journal_file *process, const inlay_table *script,
                         bool *optimised)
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

void witnesses_observe(struct witnesses *witnesses, const struct run *run, enum result result)
{
    const inlay_table *script = run->request.script;
    bool *listed = memory_zeroed(witnesses->count, sizeof *listed);
    bool *optimised = memory_zeroed(witnesses->count, sizeof *optimised);
    for (inlay_node root = inlay_node_child(script, INLAY_SCRIPT); root; root = inlay_node_next(script, root))
        mark_root(witnesses, script, root, listed);
    for (size_t i = 0; i < run->journals.count; i++)
        read_journal(witnesses, &run->journals.processes[i], script, optimised);
    for (uint32_t i = 0; i < witnesses->count; i++) {
        struct witness *witness = &witnesses->items[i];
        witness->in_this_trial |= optimised[i];
        if (result == PASSES)
            witness->in_a_pass |= optimised[i];
        else if (listed[i])
            witness->in_every_failure &= optimised[i];
    }
    free(listed);
    free(optimised);
}

bool witness_is_absent(const struct witnesses *witnesses, const struct witness *witness)
{
    return witnesses->is_tiered && witness->is_called && witness->in_every_failure && !witness->in_this_trial;
}

uint32_t witnesses_count_absent(const struct witnesses *witnesses)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < witnesses->count; i++)
        count += witness_is_absent(witnesses, &witnesses->items[i]);
    return count;
}

bool witnesses_are_all_absent(const struct witnesses *witnesses)
{
    for (uint32_t i = 0; i < witnesses->count; i++)
        if (witnesses->items[i].in_this_trial)
            return false;
    return witnesses->count > 0;
}

const char *witnesses_describe_absent(const struct witnesses *witnesses)
{
    const struct witness *first = witnesses->items;
    while (!witness_is_absent(witnesses, first))
        first++;
    inlay_entry root = alignment_entry(&witnesses->lineup->scripts, first->row, NEW);
    uint32_t others = witnesses_count_absent(witnesses) - 1;
    char variant[INLAY_VARIANT_TEXT_SIZE];
    const char *tier =
        root.variant ? temporary(text_format(" [%s]", inlay_variant_text(root.variant, variant))) : "";
    const char *rest =
        others ? temporary(text_format("and %s were", counted(others, "other method"))) : "was";
    return temporary(text_format("%s%s %s never optimised", method_label(&root), tier, rest));
}
