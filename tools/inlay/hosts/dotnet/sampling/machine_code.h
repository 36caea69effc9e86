/* A method's machine code, as far as the attribution of samples needs it. x64/ implements this. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_MACHINE_CODE_H
#define INLAY_HOSTS_DOTNET_SAMPLING_MACHINE_CODE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/sorted.h"
#include "hosts/dotnet/sampling/operations.h"

enum flow {
    FLOW_ON,
    FLOW_BRANCH, /* conditional */
    FLOW_JUMP,
    FLOW_CALL,
    FLOW_END
};

enum call_form { CALL_IS_PLAIN, CALL_BY_DISPATCH_STUB, CALL_OF_DELEGATE };

enum addressing {
    ADDRESS_UNKNOWN,
    ADDRESS_WITH_OFFSET, /* a register and the displacement */
    ADDRESS_WITH_INDEX,
    ADDRESS_IS_CONSTANT
};

struct machine_instruction {
    uint64_t target; /* of a branch, jump or call: the address of code or of a cell; or 0 if it is computed */
    uint32_t offset;
    int32_t displacement;     /* in the address that it loads from or stores to */
    operation_set operations; /* the IL that it came from has one of these; 0 if there is no telling */
    uint8_t size;
    uint8_t flow, call_form, addressing;
    bool prepares_call; /* it may fetch the target of a delegate or a virtual method */
    bool is_of_frame;   /* it is in a prolog or an epilog */
};

struct machine_code {
    struct machine_instruction *items;
    uint32_t count;
};

extern const char machine_code_processor[];

/* Every byte is in one instruction, whatever the bytes are. The caller frees `items`. */
struct machine_code machine_code_decode(const uint8_t *bytes, uint32_t size, uint64_t address);

/* The index of the instruction that holds an offset. There must be one. */
static inline uint32_t instruction_at(const struct machine_code *all, uint32_t offset)
{
    return (uint32_t)FIRST_ABOVE(all->items, 1, all->count, offset, offset) - 1;
}

#endif
