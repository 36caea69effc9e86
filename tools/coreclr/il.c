#include "il.h"

#include <string.h>

enum { IL_SWITCH = 0x45 };

bool il_has_resolved_token(uint16_t opcode)
{
    switch (opcode) {
    case IL_JMP:
    case IL_CALL:
    case IL_CALLVIRT:
    case 0x70 ... 0x71:     /* cpobj, ldobj */
    case 0x73 ... 0x75:     /* newobj, castclass, isinst */
    case 0x79:              /* unbox */
    case 0x7b ... 0x81:     /* the fields' instructions, stobj */
    case 0x8c ... 0x8d:     /* box, newarr */
    case 0x8f:              /* ldelema */
    case 0xa3 ... 0xa5:     /* ldelem, stelem, unbox.any */
    case 0xc2:              /* refanyval */
    case 0xc6:              /* mkrefany */
    case 0xd0:              /* ldtoken */
    case 0xfe06 ... 0xfe07: /* ldftn, ldvirtftn */
    case 0xfe15 ... 0xfe16: /* initobj, constrained. */
    case 0xfe1c:            /* sizeof */
        return true;
    default:
        return false;
    }
}

/* For a switch, that of its count. */
static uint32_t operand_size(uint16_t opcode)
{
    switch (opcode) {
    case 0x0e ... 0x13: /* short forms for arguments and locals */
    case 0x1f:          /* ldc.i4.s */
    case 0x2b ... 0x37: /* short branches */
    case 0xde:          /* leave.s */
    case 0xfe12:        /* unaligned. */
    case 0xfe19:        /* no. */
        return 1;
    case 0xfe09 ... 0xfe0e: /* long forms for arguments and locals */
        return 2;
    case 0x20:          /* ldc.i4 */
    case 0x22:          /* ldc.r4 */
    case 0x29:          /* calli */
    case 0x38 ... 0x45: /* long branches, switch */
    case 0x72:          /* ldstr */
    case 0xdd:          /* leave */
        return 4;
    case 0x21: /* ldc.i8 */
    case 0x23: /* ldc.r8 */
        return 8;
    default:
        return il_has_resolved_token(opcode) ? 4 : 0;
    }
}

bool il_next(struct il_cursor *cursor)
{
    uint64_t end = cursor->offset = cursor->end;
    if (end >= cursor->size)
        return false;
    cursor->opcode = cursor->il[end++];
    if (cursor->opcode == IL_PREFIX) {
        if (end == cursor->size)
            return false;
        cursor->opcode = (uint16_t)(IL_PREFIX << 8 | cursor->il[end++]);
    }
    end += operand_size(cursor->opcode);
    if (cursor->opcode == IL_SWITCH && end <= cursor->size) {
        uint32_t targets;
        memcpy(&targets, cursor->il + end - sizeof targets, sizeof targets);
        end += (uint64_t)targets * sizeof(int32_t);
    }
    if (end > cursor->size)
        return false;
    cursor->end = (uint32_t)end;
    return true;
}
