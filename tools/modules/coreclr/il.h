/* Walking a method's IL, which may be invalid. */
#ifndef INLAY_CORECLR_IL_H
#define INLAY_CORECLR_IL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    IL_NOP = 0x00,
    IL_LDC_I4_M1 = 0x15,
    IL_LDC_I8 = 0x21,
    IL_POP = 0x26,
    IL_JMP = 0x27,
    IL_CALL = 0x28,
    IL_CALLI = 0x29,
    IL_RET = 0x2a,
    IL_CALLVIRT = 0x6f,
    IL_LDSTR = 0x72,
    IL_NEWOBJ = 0x73,
    IL_THROW = 0x7a,
    IL_LDFLD = 0x7b,
    IL_STSFLD = 0x80,
    IL_PREFIX = 0xfe,
    IL_LOCALLOC = 0xfe0f,
    IL_RETHROW = 0xfe1a
};

/* To initialise it, set `il` and `size` and zero the rest. */
struct il_cursor {
    const uint8_t *il;
    uint32_t size;
    uint32_t offset, end; /* of the current instruction */
    uint16_t opcode;      /* with its prefix in the high byte */
    bool has_token;       /* its operand is a token that the JIT passes to resolveToken */
};

/* Moves to the next instruction. Returns false at the end of the IL, or at a truncated instruction. */
bool il_next(struct il_cursor *cursor);

/* The same, as far as the next instruction that has a token. */
bool il_next_token(struct il_cursor *cursor);

/* Where the current instruction jumps to, if it has one such place. */
bool il_branches(const struct il_cursor *cursor, uint32_t *target);

/* Whether the next instruction can run after the current one. */
bool il_falls_through(const struct il_cursor *cursor);

/* The argument that the current instruction reads, writes or takes the address of, if it is one of the first
 * 256. */
bool il_uses_argument(const struct il_cursor *cursor, uint8_t *argument);

/* Where the current instruction jumps to, if it is a branch to itself or to an earlier one. */
bool il_branches_back(const struct il_cursor *cursor, uint32_t *target);

/* Whether the method returns right after the instruction at this offset. */
bool il_returns_after(const uint8_t *il, uint32_t size, uint32_t offset);

/* Whether every call of the method ends in an exception: it has neither a way to return nor a loop. */
bool il_only_throws(const uint8_t *il, uint32_t size);

/* A hash of the IL without its tokens, which change when the program is rebuilt. */
uint64_t il_shape(const uint8_t *il, uint32_t size);

#endif
