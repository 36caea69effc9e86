#include "search/timing/refused_forces.h"

#include <string.h>

#include "base/memory.h"
#include "model/compilations.h"
#include "model/rules/rule_matches.h"

/* A site is hot with this many samples and this share of them, and cold with this fraction of a hot one's. */
enum { FEWEST_HOT_SAMPLES = 10 };
static const double least_hot_share = 0.05, cold_fraction = 0.05;

static uint32_t root_of(const struct alignment *scripts, uint32_t row)
{
    while (scripts->rows[row].depth > 0)
        row = scripts->rows[row].parent;
    return row;
}

static uint64_t samples_of(const struct alignment *scripts, uint32_t row, enum side side)
{
    inlay_node node = scripts->rows[row].pair.node[side];
    return node ? compilation_samples(alignment_table(scripts, side), node) : 0;
}

static double share_of(const struct alignment *scripts, uint32_t row, enum side side)
{
    uint64_t all = compilation_samples(alignment_table(scripts, side), INLAY_SCRIPT);
    return all ? (double)samples_of(scripts, row, side) / (double)all : 0;
}

static uint64_t callee_of(struct alignment *scripts, uint32_t row)
{
    return method_key(alignment_describe(scripts, row).method);
}

/* A force in a tree is known by its effect: the call failed before too, but for another reason. */
static bool is_forced(struct changes *changes, const inlay_table *script, uint32_t row)
{
    struct alignment *scripts = &changes->difference.scripts;
    inlay_entry call = alignment_entry(scripts, row, NEW), before = alignment_entry(scripts, row, OLD);
    struct listed_call listed =
        describe_for_rules(&scripts->scripts.side[NEW], scripts->rows[row].pair.node[NEW]);
    uint32_t verdict = rules_verdict(script, &listed);
    if (verdict != INLAY_UNLISTED || !inlay_node_child(script, INLAY_SCRIPT))
        return verdict == INLAY_INLINE;
    for (size_t i = 0; call.reason && before.reason && i < changes->callee_count; i++)
        if (changes->callees[i].is_inlined &&
            callee_of(scripts, changes->callees[i].row) == callee_of(scripts, row))
            return strcmp(call.reason, before.reason) != 0;
    return false;
}

static int hottest_first(const void *one, const void *other)
{
    const struct refused_force *a = one, *b = other;
    return (a->share < b->share) - (a->share > b->share);
}

static bool is_inlined_only_where_cold(struct alignment *scripts, const struct refused_forces *refused,
                                       uint64_t callee)
{
    double hot = 0, before = 0, after = 0;
    for (size_t i = 0; i < refused->count; i++)
        hot += callee_of(scripts, refused->items[i].row) == callee ? refused->items[i].share : 0;
    for (uint32_t row = 1; hot > 0 && row < scripts->count; row++) {
        const struct row *call = &scripts->rows[row];
        if (call->depth == 0 || !call->inlined[NEW] || call->inlined[OLD] ||
            callee_of(scripts, row) != callee)
            continue;
        before += share_of(scripts, row, OLD);
        /* Of a site that the old run lacks, only its root's time is known. */
        after += call->pair.node[OLD] ? 0 : share_of(scripts, root_of(scripts, row), NEW);
    }
    return before + after < cold_fraction * hot;
}

struct refused_forces refused_forces_find(struct changes *changes, const inlay_table *script)
{
    struct alignment *scripts = &changes->difference.scripts;
    struct refused_forces refused = {0};
    size_t capacity = 0;
    for (uint32_t row = 1; row < scripts->count; row++) {
        if (scripts->rows[row].inlined[NEW] || samples_of(scripts, row, NEW) < FEWEST_HOT_SAMPLES ||
            share_of(scripts, row, NEW) < least_hot_share || !is_forced(changes, script, row))
            continue;
        refused.items = memory_grow(refused.items, refused.count, &capacity, sizeof *refused.items);
        refused.items[refused.count++] =
            (struct refused_force){row, root_of(scripts, row), share_of(scripts, row, NEW)};
    }
    if (!refused.count)
        return refused;
    qsort(refused.items, refused.count, sizeof *refused.items, hottest_first);
    refused.leave_nothing_to_time = true;
    for (size_t i = 0; refused.leave_nothing_to_time && i < changes->callee_count; i++)
        refused.leave_nothing_to_time =
            changes->callees[i].is_inlined &&
            is_inlined_only_where_cold(scripts, &refused, callee_of(scripts, changes->callees[i].row));
    return refused;
}
