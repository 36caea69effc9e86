/* The IL of a compilation's root and of each of its inlines, joined at their calls. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_INLINED_IL_H
#define INLAY_HOSTS_DOTNET_SAMPLING_INLINED_IL_H

#include "hosts/dotnet/sampling/code_map.h"
#include "hosts/dotnet/sampling/operations.h"

#define NO_STEP UINT32_MAX

/* One instruction of IL. */
struct step {
    uint32_t body, offset;
    uint32_t statement;       /* its first step; a statement may seem to be two, or two to be one */
    uint32_t jump;            /* or NO_STEP */
    uint32_t first_inline;    /* the body that was inlined here, or 0; a guarded call can have several */
    uint32_t order;           /* its place if every inline is written out after its call */
    inlay_node call;          /* the first that the recording lists here, or INLAY_NONE */
    uint32_t field_offset;    /* of an instance field, or NO_FIELD */
    operation_set operations; /* what its own code may do */
    uint16_t opcode;
    bool falls_through, is_jump_target;
    bool is_of_structure;     /* its field is one */
    bool is_dead;             /* the JIT did not import its block */
    bool is_mapped;           /* the JIT's map has a statement that starts here */
    bool reads_lone_argument; /* it is an argument's only use, so the JIT may evaluate the argument here */
};

/* The root, which is body 0, or an inline. */
struct body {
    inlay_node node; /* for an inline, INLAY_NONE if the recording lacks it */
    uint32_t parent, depth;
    uint32_t call_step;    /* NO_STEP if it is not known */
    uint32_t call_offset;  /* in the parent */
    uint32_t next_inline;  /* at the same step, or 0 */
    uint32_t first, end;   /* its steps; there is at least one */
    uint32_t return_count; /* in code that is not dead */
    bool is_mapped;        /* it or one of its inlines has a statement in the map */
};

struct inlined_il {
    struct step *steps;
    struct body *bodies;
    uint32_t step_count, body_count;
    bool has_loop;
};

/* The code must have a root. */
struct inlined_il inlined_il_read(const struct code *code, const inlay_table *recording);
void inlined_il_free(struct inlined_il *il);

/* The step that starts at an offset, or NO_STEP. */
uint32_t inlined_il_step_at(const struct inlined_il *il, uint32_t body, uint32_t offset);

/* The innermost body that is or contains both. */
uint32_t inlined_il_common_body(const struct inlined_il *il, uint32_t first, uint32_t second);

/* The next call that the recording lists at the same place, or INLAY_NONE. */
inlay_node next_call_at_site(const inlay_table *recording, inlay_node call);

#endif
