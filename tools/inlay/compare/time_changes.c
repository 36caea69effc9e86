#include "compare/time_changes.h"

#include <math.h>

#include "model/compilations.h"
#include "model/facts.h"
#include "model/time/stored_time.h"

/* A count of samples varies by its square root, and a change must be this many times as large. */
enum { DEVIATIONS = 3 };

struct time_scale time_scale_of(const struct alignment *scripts)
{
    struct time_scale scale = {0};
    for (enum side side = OLD; side < SIDES; side++)
        if (!compilation_samples(alignment_table(scripts, side), INLAY_SCRIPT))
            return scale;
    bool has_stacks[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        const inlay_table *table = alignment_table(scripts, side);
        struct time_tree tree = {0};
        has_stacks[side] = time_tree_load(&tree, table) && tree.all.nanoseconds;
        double seconds = (double)tree.all.nanoseconds / 1e9;
        scale.per_sample[side] =
            has_stacks[side] ? seconds / (double)compilation_samples(table, INLAY_SCRIPT) : 1;
        time_tree_free(&tree);
    }
    scale.is_known = has_stacks[OLD] == has_stacks[NEW];
    scale.has_stacks = has_stacks[OLD] && has_stacks[NEW];
    return scale;
}

static double count_of(const struct alignment *scripts, uint32_t row, enum side side, struct number_fact fact)
{
    inlay_node node = scripts->rows[row].pair.node[side];
    uint32_t count = 0;
    if (node)
        fact_number(alignment_table(scripts, side), node, fact, &count);
    return count;
}

/* Without stacks, a call has only the samples in its callee's own code. */
static double total_of(const struct alignment *scripts, uint32_t row, enum side side)
{
    return fmax(count_of(scripts, row, side, FACT_TOTAL_SAMPLES),
                count_of(scripts, row, side, FACT_SAMPLES)) +
           count_of(scripts, row, side, FACT_MISSED_SAMPLES);
}

void time_add_run(struct time_change *change, const struct alignment *scripts)
{
    change->is_known = true;
    for (enum side side = OLD; side < SIDES; side++)
        change->samples[side] += (double)compilation_samples(alignment_table(scripts, side), INLAY_SCRIPT);
}

void time_add_root(struct time_change *change, const struct alignment *scripts, uint32_t root)
{
    change->is_known = true;
    for (enum side side = OLD; side < SIDES; side++) {
        change->samples[side] += count_of(scripts, root, side, FACT_SAMPLES);
        for (uint32_t at = root + 1, changed_until = 0; at < scripts->rows[root].end; at++) {
            const struct row *row = &scripts->rows[at];
            if (at >= changed_until && row->inlined[OLD] != row->inlined[NEW])
                changed_until = row->end;
            if (at < changed_until)
                change->samples[side] += row->inlined[side] ? count_of(scripts, at, side, FACT_MISSED_SAMPLES)
                                                            : total_of(scripts, at, side);
        }
    }
}

void time_add_site(struct time_change *change, const struct alignment *scripts, uint32_t site)
{
    change->is_known = true;
    for (enum side side = OLD; side < SIDES; side++) {
        double shared = count_of(scripts, site, side, FACT_SHARED_SAMPLES);
        change->samples[side] += total_of(scripts, site, side) + shared;
        change->doubtful[side] += shared;
    }
}

double time_of_side(const struct time_scale *scale, const struct time_change *change, enum side side)
{
    return change->samples[side] * scale->per_sample[side];
}

double time_change_weight(const struct time_scale *scale, const struct time_change *change)
{
    if (!scale->is_known || !change->is_known)
        return 0;
    double variance = 0;
    for (enum side side = OLD; side < SIDES; side++)
        variance += time_of_side(scale, change, side) * scale->per_sample[side];
    enum side slower = time_of_side(scale, change, NEW) > time_of_side(scale, change, OLD) ? NEW : OLD;
    double size = time_of_side(scale, change, slower) - time_of_side(scale, change, !slower) -
                  change->doubtful[slower] * scale->per_sample[slower];
    return size > DEVIATIONS * sqrt(variance) ? size : 0;
}
