#include "coreclr/arch/arch.h"

#include <string.h>

/*
 * A method with no frame pointer has few words above its return address. There are always more bytes of
 * stack than these above managed code, so reading them is safe whatever the frame register holds.
 */
enum { FRAMELESS_WORDS = 16, MAX_FRAME_SIZE = 2048 };

enum { OPCODE_PUSH_RBP = 0x55, OPCODE_RET = 0xc3 };

static const uint8_t *pointer_to(uint64_t address)
{
    const uint8_t *pointer = NULL;
    memcpy(&pointer, &address, sizeof pointer);
    return pointer;
}

/* The word at an address on the stack, if it may point into compiled code; else 0. */
static uint64_t code_address_at(uint64_t address, bool (*is_near_code)(uint64_t address))
{
    uint64_t word = 0;
    memcpy(&word, pointer_to(address), sizeof word);
    return is_near_code(word) ? word : 0;
}

uint64_t arch_interrupted_address(const ucontext_t *context)
{
    return (uint64_t)context->uc_mcontext.gregs[REG_RIP];
}

void arch_guess_callers(const ucontext_t *context, bool (*is_near_code)(uint64_t address),
                        uint64_t callers[SAMPLE_CALLERS])
{
    const greg_t *registers = context->uc_mcontext.gregs;
    uint64_t stack = (uint64_t)registers[REG_RSP], frame = (uint64_t)registers[REG_RBP];
    for (uint64_t i = 0; i < FRAMELESS_WORDS && !callers[0]; i++)
        callers[0] = code_address_at(stack + i * sizeof stack, is_near_code);
    uint8_t opcode = *pointer_to(arch_interrupted_address(context));
    bool frame_is_callers = opcode == OPCODE_PUSH_RBP || opcode == OPCODE_RET;
    if (!frame_is_callers && frame - stack < MAX_FRAME_SIZE)
        callers[1] = code_address_at(frame + sizeof frame, is_near_code);
}
