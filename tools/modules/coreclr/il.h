/* Walking a method's IL, which may be invalid. */
#ifndef INLAY_CORECLR_IL_H
#define INLAY_CORECLR_IL_H

#include <stdbool.h>
#include <stdint.h>

enum {
    IL_LDC_I8 = 0x21,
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
    IL_RETHROW = 0xfe1a
};

/* Starts with only `il` and `size` set. */
struct il_cursor {
    const uint8_t *il;
    uint32_t size;
    uint32_t offset, end; /* of the current instruction */
    uint16_t opcode;      /* with its prefix in the high byte */
    bool has_token;       /* it ends in one that the JIT passes to resolveToken */
};

/* Moves to the next instruction. It is false at the end, and at an instruction that the end cuts short. */
bool il_next(struct il_cursor *cursor);

/* A hash of the IL without its tokens, which move in a rebuild. */
uint64_t il_shape(const uint8_t *il, uint32_t size);

#endif
