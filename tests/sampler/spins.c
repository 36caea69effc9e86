#include "sampler/spins.h"

enum { FUNCTION_SIZE = 64 };

#define BEGIN(name) ".balign 64\n.globl " #name "\n.type " #name ", @function\n" #name ":\n"
#define LOOP "1: dec %rdi; jnz 1b\n"

/* clang-format off */
__asm__(".pushsection .text\n"
        BEGIN(spin_first) LOOP "ret\n"
        BEGIN(spin_second) LOOP "ret\n"
        BEGIN(spin_without_frame_pointer)
        "push %r12; push %rbp; push %rbx; mov $7, %ebp\n" LOOP
        "lea 1(%rbp), %eax; pop %rbx; pop %rbp; pop %r12; ret\n"
        BEGIN(spin_in_replaced_frame)
        "push %rbp; mov %rsp, %rbp; push $1; push $2; push (%rbp); mov %rsp, %rbp\n" LOOP
        "add $24, %rsp; pop %rbp; ret\n"
        BEGIN(spin_with_registers)
        "xchg %rsi, %rbp; xchg %rdx, %rsp\n" LOOP "mov %rsi, %rbp; mov %rdx, %rsp; ret\n"
        BEGIN(spin_under_frames)
        "push %rbp; mov %rsp, %rbp; dec %rdx; jz 1f; call spin_under_frames; pop %rbp; ret\n"
        "1: call *%rsi; pop %rbp; ret\n"
        ".balign 64\n.popsection\n");
/* clang-format on */

bool is_in_spin(uint64_t address, uintptr_t function)
{
    return address - function < FUNCTION_SIZE;
}
