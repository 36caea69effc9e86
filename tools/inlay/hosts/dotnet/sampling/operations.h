/* What IL and machine code have in common, so that an instruction can be traced to the IL that needs it. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_OPERATIONS_H
#define INLAY_HOSTS_DOTNET_SAMPLING_OPERATIONS_H

#include <stdint.h>

enum {
    OPERATION_ADD = 1 << 0, /* also subtraction, and computing an address */
    OPERATION_MULTIPLY = 1 << 1,
    OPERATION_DIVIDE = 1 << 2,
    OPERATION_AND = 1 << 3,
    OPERATION_OR = 1 << 4,
    OPERATION_XOR = 1 << 5,
    OPERATION_SHIFT = 1 << 6,
    OPERATION_CONVERT = 1 << 7, /* to or from floating point */
    OPERATION_COMPARE = 1 << 8, /* also a conditional branch or move */
    OPERATION_LOAD = 1 << 9,    /* not from the stack frame */
    OPERATION_STORE = 1 << 10,
    OPERATION_CALL = 1 << 11,
    OPERATION_HELPER = 1 << 12,    /* a call of one of the runtime's helpers */
    OPERATION_INTRINSIC = 1 << 13, /* whatever else there is */
    OPERATION_MOVE = 1 << 14,      /* any IL may need one, so it is no evidence */

    OPERATIONS_OF_ARITHMETIC = OPERATION_LOAD - 1,
    OPERATIONS_ALL = 2 * OPERATION_MOVE - 1
};

typedef uint16_t operation_set;

#endif
