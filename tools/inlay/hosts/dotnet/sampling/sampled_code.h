/* The compilations that are on a process's stacks, with the frames that each of their instructions stands
 * for. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_SAMPLED_CODE_H
#define INLAY_HOSTS_DOTNET_SAMPLING_SAMPLED_CODE_H

#include "hosts/dotnet/sampling/origins.h"
#include "hosts/dotnet/symbols/source_lines.h"
#include "model/time/time_tree.h"

/* Where in a root and its inlines an instruction or a sample is. */
struct place {
    uint32_t *steps; /* one of these; the likeliest of each body is first */
    uint32_t step_count;
    uint32_t body;                 /* the innermost that is certain to contain it */
    bool is_shared;                /* the steps are in several bodies */
    struct time_candidate *frames; /* from the root inwards, each with its line */
    uint32_t frame_count;
};

struct sampled_instruction {
    struct place *own, *of_sample; /* once they are asked for */
    struct time_amount hits;
    uint32_t callee_frame; /* of a call: the last frame that was seen below it, plus 1 */
};

struct sampled_code {
    struct compiled_code compiled;
    struct origin_finder finder;
    struct sampled_instruction *instructions;
    uint64_t nanoseconds; /* in its own code */
};

/* To start, set the first four members and call sampled_codes_begin. */
struct sampled_codes {
    const inlay_table *recording;
    const struct code_map *map;
    const struct process_pdbs *pdbs;
    struct time_tree *tree;
    struct sampled_code **items; /* as in the map, and NULL until asked for */
    uint32_t *frames;            /* by node: one more than its frame, or 0 until asked for */
};

void sampled_codes_begin(struct sampled_codes *codes);
void sampled_codes_free(struct sampled_codes *codes);

/* The code must have a root. */
struct sampled_code *sampled_code_of(struct sampled_codes *codes, const struct code *code);

/* The frame of a root, or of a call's callee as if it were inlined. */
uint32_t sampled_frame_of(struct sampled_codes *codes, inlay_node node);

const struct place *place_of_instruction(struct sampled_codes *codes, struct sampled_code *code,
                                         uint32_t instruction);
const struct place *place_of_sample(struct sampled_codes *codes, struct sampled_code *code,
                                    uint32_t instruction);

/* The source line of a step, or 0. */
uint32_t sampled_line_of(const struct sampled_codes *codes, const struct sampled_code *code, uint32_t step);

/* The tree's node for a place below `parent`. */
uint32_t place_node(const struct place *place, struct time_tree *tree, uint32_t parent);

/* Gives the tree the machine code of the compilations that have much of this time. */
void sampled_codes_keep_hottest(struct sampled_codes *codes, uint64_t all_nanoseconds);

#endif
