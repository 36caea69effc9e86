/* What a method's IL holds that decides how the JIT can compile or inline it. The IL may be invalid. */
#ifndef INLAY_CORECLR_IL_TRAITS_H
#define INLAY_CORECLR_IL_TRAITS_H

#include "coreclr/il.h"

struct il_traits {
    uint32_t instructions;
    uint32_t variable_uses; /* of arguments and locals */
    bool has_loop, has_tail_prefix, has_stackalloc;
    bool has_large_stackalloc; /* its size is a constant that is too large to inline */
    bool needs_own_frame;      /* it has jmp, arglist, mkrefany or rethrow */
};

struct il_traits il_traits_of(const uint8_t *il, uint32_t size);

/* The constant on top of the stack after this instruction, or 0. `before` is the same of the last one. */
uint32_t il_constant_after(const struct il_cursor *at, uint32_t before);

/* Whether an instruction from `start` up to `end` branches backwards. */
bool il_has_loop_in(const uint8_t *il, uint32_t size, uint32_t start, uint32_t end);

/* `starts` is zeroed room for size + 1 marks. */
uint32_t il_count_blocks(const uint8_t *il, uint32_t size, bool *starts);

/* What an instruction takes from the evaluation stack and puts on it. For a call or a ret, both are 0. */
struct stack_effect {
    uint8_t pops, pushes;
};

struct stack_effect il_stack_effect(uint16_t opcode);

/* An instruction that uses an argument or a local. */
struct variable_use {
    enum { VARIABLE_NOT_USED, VARIABLE_LOADED, VARIABLE_ADDRESSED, VARIABLE_STORED } how;
    bool is_argument;
    uint16_t number;
};

struct variable_use il_variable_use(const struct il_cursor *at);

#endif
