/* The instructions of a sampled compilation, from the bytes that ran. */
#ifndef INLAY_ANALYSIS_TIME_INSTRUCTIONS_H
#define INLAY_ANALYSIS_TIME_INSTRUCTIONS_H

#include "model/time/time_tree.h"

struct instruction {
    uint32_t offset;
    const char *text;   /* a jump within the code names an offset, and any other an address */
    const char *target; /* the name of what it calls, or NULL */
    uint32_t node;      /* of the time tree, as in a code_range; TIME_TOP if it is not known */
    struct time_amount own;
};

struct instructions {
    struct instruction *items;
    size_t count;
    struct strings texts;
};

/* Bytes that are no instruction become ".byte". There are no items if the processor is not known. */
struct instructions instructions_decode(const struct time_tree *tree, const struct time_code *code);
void instructions_free(struct instructions *instructions);

struct time_amount code_time(const struct time_code *code);

#endif
