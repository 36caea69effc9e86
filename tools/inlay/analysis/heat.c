#include "analysis/heat.h"

#include "model/compilations.h"
#include "model/facts.h"

struct heat heat_of_run(const inlay_table *table)
{
    uint32_t outside = 0;
    fact_number(table, INLAY_SCRIPT, FACT_SAMPLES_OUTSIDE, &outside);
    struct heat heat = {.all = compilation_samples(table, INLAY_SCRIPT), .outside = outside};
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        *(compilation_is_optimised(table, root) ? &heat.optimised : &heat.unoptimised) +=
            compilation_samples(table, root);
    return heat;
}

double heat_share(const struct heat *heat, uint64_t samples)
{
    if (heat->all == 0)
        return 0;
    return samples < heat->all ? (double)samples / (double)heat->all : 1;
}
