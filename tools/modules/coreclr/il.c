#include "il.h"

#include <string.h>

enum { IL_FIRST_SHORT_BRANCH = 0x2b, IL_FIRST_LONG_BRANCH = 0x38, IL_SWITCH = 0x45 };
enum { IL_END_FINALLY = 0xdc, IL_LEAVE = 0xdd, IL_SHORT_LEAVE = 0xde, IL_END_FILTER = 0xfe11 };

/* An operand's size in bytes, with a mark if the JIT passes it to resolveToken. */
enum { SIZE_MASK = 0x0f, RESOLVED = 0x10, TOKEN = RESOLVED | 4 };

static const uint8_t operands[UINT8_MAX + 1] = {
    [0x0e ... 0x13] = 1,     /* short forms for arguments and locals */
    [0x1f] = 1,              /* ldc.i4.s */
    [0x20] = 4,              /* ldc.i4 */
    [0x21] = 8,              /* ldc.i8 */
    [0x22] = 4,              /* ldc.r4 */
    [0x23] = 8,              /* ldc.r8 */
    [0x27 ... 0x28] = TOKEN, /* jmp, call */
    [0x29] = 4,              /* calli */
    [0x2b ... 0x37] = 1,     /* short branches */
    [0x38 ... 0x45] = 4,     /* long branches, and the count of a switch */
    [0x6f ... 0x71] = TOKEN, /* callvirt, cpobj, ldobj */
    [0x72] = 4,              /* ldstr */
    [0x73 ... 0x75] = TOKEN, /* newobj, castclass, isinst */
    [0x79] = TOKEN,          /* unbox */
    [0x7b ... 0x81] = TOKEN, /* the fields' instructions, stobj */
    [0x8c ... 0x8d] = TOKEN, /* box, newarr */
    [0x8f] = TOKEN,          /* ldelema */
    [0xa3 ... 0xa5] = TOKEN, /* ldelem, stelem, unbox.any */
    [0xc2] = TOKEN,          /* refanyval */
    [0xc6] = TOKEN,          /* mkrefany */
    [0xd0] = TOKEN,          /* ldtoken */
    [0xdd] = 4,              /* leave */
    [0xde] = 1,              /* leave.s */
};

static const uint8_t operands_after_prefix[UINT8_MAX + 1] = {
    [0x06 ... 0x07] = TOKEN, /* ldftn, ldvirtftn */
    [0x09 ... 0x0e] = 2,     /* long forms for arguments and locals */
    [0x12] = 1,              /* unaligned. */
    [0x15 ... 0x16] = TOKEN, /* initobj, constrained. */
    [0x19] = 1,              /* no. */
    [0x1c] = TOKEN,          /* sizeof */
};

static inline bool step(struct il_cursor *cursor)
{
    uint64_t end = cursor->offset = cursor->end;
    if (end >= cursor->size)
        return false;
    uint16_t opcode = cursor->il[end++];
    uint8_t operand = operands[opcode];
    if (opcode == IL_PREFIX) {
        if (end == cursor->size)
            return false;
        operand = operands_after_prefix[cursor->il[end]];
        opcode = (uint16_t)(IL_PREFIX << 8 | cursor->il[end++]);
    }
    end += operand & SIZE_MASK;
    if (opcode == IL_SWITCH && end <= cursor->size) {
        uint32_t targets;
        memcpy(&targets, cursor->il + end - sizeof targets, sizeof targets);
        end += (uint64_t)targets * sizeof(int32_t);
    }
    if (end > cursor->size)
        return false;
    cursor->end = (uint32_t)end;
    cursor->opcode = opcode;
    cursor->has_token = operand & RESOLVED;
    return true;
}

bool il_next(struct il_cursor *cursor)
{
    return step(cursor);
}

bool il_next_token(struct il_cursor *cursor)
{
    struct il_cursor at = *cursor;
    bool has_more;
    do
        has_more = step(&at);
    while (has_more && !at.has_token);
    *cursor = at;
    return has_more;
}

static bool is_leave(uint16_t opcode)
{
    return opcode == IL_LEAVE || opcode == IL_SHORT_LEAVE;
}

bool il_branches(const struct il_cursor *cursor, uint32_t *target)
{
    if ((cursor->opcode < IL_FIRST_SHORT_BRANCH || cursor->opcode >= IL_SWITCH) && !is_leave(cursor->opcode))
        return false;
    const uint8_t *operand = cursor->il + cursor->offset + 1;
    int32_t distance = *operand - (*operand > INT8_MAX ? UINT8_MAX + 1 : 0);
    if (operands[cursor->opcode] == sizeof distance)
        memcpy(&distance, operand, sizeof distance);
    *target = cursor->end + (uint32_t)distance;
    return true;
}

bool il_branches_back(const struct il_cursor *cursor, uint32_t *target)
{
    return !is_leave(cursor->opcode) && il_branches(cursor, target) && *target <= cursor->offset;
}

bool il_falls_through(const struct il_cursor *cursor)
{
    switch (cursor->opcode) {
    case IL_FIRST_SHORT_BRANCH:
    case IL_FIRST_LONG_BRANCH:
    case IL_JMP:
    case IL_RET:
    case IL_THROW:
    case IL_RETHROW:
    case IL_END_FINALLY:
    case IL_END_FILTER:
        return false;
    default:
        return !is_leave(cursor->opcode);
    }
}

bool il_uses_argument(const struct il_cursor *cursor, uint8_t *argument)
{
    enum { LDARG_0 = 0x02, LDARG_3 = 0x05, SHORT_LDARG = 0x0e, SHORT_STARG = 0x10 };
    if (cursor->opcode >= LDARG_0 && cursor->opcode <= LDARG_3)
        *argument = (uint8_t)(cursor->opcode - LDARG_0);
    else if (cursor->opcode >= SHORT_LDARG && cursor->opcode <= SHORT_STARG)
        *argument = cursor->il[cursor->offset + 1];
    else
        return false;
    return true;
}

bool il_returns_after(const uint8_t *il, uint32_t size, uint32_t offset)
{
    struct il_cursor at = {.il = il, .size = size, .end = offset};
    bool has_more = il_next(&at);
    do
        has_more = has_more && il_next(&at);
    while (has_more && at.opcode == IL_NOP);
    return has_more && at.opcode == IL_RET;
}

bool il_only_throws(const uint8_t *il, uint32_t size)
{
    struct il_cursor at = {.il = il, .size = size};
    bool throws = false;
    for (uint32_t target; il_next(&at); throws |= at.opcode == IL_THROW)
        if (at.opcode == IL_RET || at.opcode == IL_JMP || il_branches_back(&at, &target))
            return false;
    return throws && at.offset == size;
}

uint64_t il_shape(const uint8_t *il, uint32_t size)
{
    const uint64_t fnv_prime = UINT64_C(0x100000001b3);
    uint64_t hash = size;
    for (struct il_cursor at = {.il = il, .size = size}; il_next(&at);) {
        bool ends_in_token = at.has_token || at.opcode == IL_LDSTR || at.opcode == IL_CALLI;
        for (uint32_t i = at.offset; i < at.end - (ends_in_token ? sizeof(uint32_t) : 0); i++)
            hash = (hash ^ il[i]) * fnv_prime;
    }
    return hash;
}
