#include "run/sampling/calls.h"

#include <stddef.h>

/* The size of "call r/m64" without prefixes, from its ModRM byte and the byte after that. */
static size_t size_of_indirect_call(uint8_t modrm, uint8_t sib)
{
    enum { NO_OFFSET, SHORT_OFFSET, LONG_OFFSET, REGISTER, HAS_SIB = 4, NO_BASE = 5 };
    unsigned mode = modrm >> 6, base = modrm & 7U;
    if (mode == REGISTER)
        return 2;
    size_t size = base == HAS_SIB ? 3 : 2;
    if (mode == NO_OFFSET)
        return (base == HAS_SIB ? sib & 7U : base) == NO_BASE ? size + 4 : size;
    return size + (mode == SHORT_OFFSET ? 1 : 4);
}

bool code_ends_in_call(const uint8_t code[LONGEST_CALL])
{
    enum { DIRECT_CALL = 0xe8, DIRECT_CALL_SIZE = 5, INDIRECT = 0xff, OPERATION_MASK = 0x38, CALL = 0x10 };
    for (size_t size = 2; size <= LONGEST_CALL; size++) {
        const uint8_t *start = code + LONGEST_CALL - size;
        if (start[0] == INDIRECT && (start[1] & OPERATION_MASK) == CALL &&
            size_of_indirect_call(start[1], size > 2 ? start[2] : 0) == size)
            return true;
    }
    return code[LONGEST_CALL - DIRECT_CALL_SIZE] == DIRECT_CALL;
}
