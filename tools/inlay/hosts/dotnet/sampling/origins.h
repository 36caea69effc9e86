/*
 * Tracing an instruction to the IL that it may have come from. The JIT's map gives the statements whose
 * ranges can hold it, statement_reach.h the IL that those can hold, and the instruction's operation picks
 * among that. docs/internals/frames.md has the reasons.
 */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_ORIGINS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_ORIGINS_H

#include "hosts/dotnet/sampling/compiled_code.h"
#include "hosts/dotnet/sampling/statement_reach.h"

struct origin_finder {
    const struct compiled_code *compiled;
    const inlay_table *recording;
    const struct code_map *map;
    struct index_set steps; /* the last answer, with the likeliest of each body first; it is never empty */

    struct statement_reach reach;
    uint32_t reached_range; /* the instruction that starts the range that `reach` is of */
    struct index_set ranges, walked, following, candidates, passed;
};

/* It notes in the IL which divisions the JIT has not turned into other arithmetic. */
struct origin_finder origin_finder_make(struct compiled_code *compiled, const inlay_table *recording,
                                        const struct code_map *map);
void origin_finder_free(struct origin_finder *finder);

/* For a call, the steps are narrowed down by its callee. */
void origin_of_instruction(struct origin_finder *finder, uint32_t instruction);

/* A processor is interrupted after a slow instruction, so a sample is the time of one that ran just before.
 */
void origin_of_sample(struct origin_finder *finder, uint32_t instruction);

#endif
