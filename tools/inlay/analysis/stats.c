#include "analysis/stats.h"

#include <search.h>
#include <string.h>

#include "base/memory.h"
#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/names/names.h"
#include "model/origins.h"
#include "model/tree.h"
#include "model/true_reasons.h"

static void count_call(struct counts *counts, const inlay_entry *call)
{
    if (call->flags & INLAY_FAILED)
        counts->failures++;
    else
        counts->inlines++;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(((const struct call_tally *)left)->text, ((const struct call_tally *)right)->text);
}

static struct call_tally *tally_of(struct ranking *ranking, const char *text)
{
    struct call_tally **found = tfind(&(struct call_tally){.text = text}, &ranking->by_text, compare_texts);
    if (found)
        return *found;

    size_t size = strlen(text) + 1;
    struct call_tally *tally = memory_zeroed(1, sizeof *tally + size);
    tally->text = memcpy(tally->storage, text, size);
    memory_required(tsearch(tally, &ranking->by_text, compare_texts));
    ranking->tallies = memory_grow(ranking->tallies, ranking->count, &ranking->capacity, sizeof tally);
    return ranking->tallies[ranking->count++] = tally;
}

static int commonest_first(const void *left, const void *right)
{
    const struct call_tally *a = *(struct call_tally *const *)left, *b = *(struct call_tally *const *)right;
    uint32_t calls_a = a->counts.inlines + a->counts.failures,
             calls_b = b->counts.inlines + b->counts.failures;
    if (calls_a != calls_b)
        return calls_a > calls_b ? -1 : 1;
    return compare_texts(a, b);
}

static void keep_commonest(struct ranking *ranking, size_t top)
{
    if (ranking->count)
        qsort(ranking->tallies, ranking->count, sizeof *ranking->tallies, commonest_first);
    if (ranking->count > top)
        ranking->count = top;
}

static void ranking_free(struct ranking *ranking)
{
    tdestroy(ranking->by_text, free);
    free(ranking->tallies);
}

static void add_call(struct stats *stats, const inlay_entry *call, uint32_t depth)
{
    LOCAL_STRINGS(strings);
    count_call(&stats->calls, call);
    if (!(call->flags & INLAY_FAILED) && depth > stats->depth)
        stats->depth = depth;
    if (call->reason)
        count_call(&tally_of(&stats->reasons, call->reason)->counts, call);

    count_call(&tally_of(&stats->callees, call->name ? call->name : method_label(strings, call))->counts,
               call);
}

static void add_root(struct tier_stats *tier, const inlay_table *table, inlay_node root)
{
    uint64_t size = 0;
    tier->methods++;
    tier->has_size |= compilation_size(table, root, &size);
    tier->size += size;
}

struct stats stats_count(struct method_index *script, const bool *chosen, size_t top, enum reason_view view)
{
    const inlay_table *table = script->table;
    const struct reason_table *reasons = dialect_of(table)->reasons();
    struct stats stats = {.sizes = inlay_table_sizes(table)};
    struct tier_stats *tier = stats.tiers; /* that of the last root */
    uint32_t level = 0;
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, &level));) {
        if (!chosen[node] || method_original(script, node) != node)
            continue;
        LOCAL_STRINGS(strings);
        inlay_entry entry = method_entry_apart(strings, script, node);
        if (level == 1) {
            stats.methods++;
            tier = &stats.tiers[tier_of(entry.variant)];
            add_root(tier, table, node);
        } else {
            if (view == TRUE_REASONS)
                entry.reason = true_reason(script, reasons, node);
            add_call(&stats, &entry, level - 1);
            count_call(&tier->calls, &entry);
        }
    }
    keep_commonest(&stats.reasons, top);
    keep_commonest(&stats.callees, top);
    return stats;
}

void stats_free(struct stats *stats)
{
    ranking_free(&stats->reasons);
    ranking_free(&stats->callees);
}
