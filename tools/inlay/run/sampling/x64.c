#include "run/sampling/machine.h"

#ifdef __x86_64__

#include <stddef.h>
#include <sys/ptrace.h>
#include <sys/user.h>

#include "sample_request.h"

enum { RESUME_FLAG = 1 << 16, RED_ZONE = 128, SYSCALL_SIZE = 2 };

bool machine_read_registers(pid_t thread, struct registers *registers)
{
    struct user_regs_struct all;
    if (ptrace(PTRACE_GETREGS, thread, NULL, &all) != 0)
        return false;
    *registers = (struct registers){.instruction = all.rip,
                                    .stack = all.rsp,
                                    .frame = all.rbp,
                                    .is_in_system_call = (long)all.orig_rax >= 0,
                                    .resumes = all.eflags & RESUME_FLAG,
                                    .call = (long)all.orig_rax,
                                    .result = (long)all.rax,
                                    .arguments = {all.rdi, all.rsi, all.rdx, all.r10}};
    return true;
}

void machine_set_result(pid_t thread, long result)
{
    ptrace(PTRACE_POKEUSER, thread, offsetof(struct user, regs.rax), result);
}

/* The registers change last and all at once, so the thread is sound whenever the sampler dies. */
void machine_finish_call(const struct address_space *space, uint64_t finish_call, size_t buffer_argument)
{
    struct user_regs_struct all;
    if (ptrace(PTRACE_GETREGS, space->thread, NULL, &all) != 0)
        return;
    bool is_finishing_already = all.rip == finish_call + SYSCALL_SIZE;
    if (!is_finishing_already) {
        struct unfinished_call call = {{all.rdi, all.rsi, all.rdx}, all.rip};
        all.rsp -= RED_ZONE + sizeof call;
        if (!address_space_write(space, all.rsp, &call, sizeof call))
            return;
    }
    unsigned long long *arguments[] = {&all.rdi, &all.rsi, &all.rdx};
    *arguments[buffer_argument] += all.rax;
    *arguments[buffer_argument + 1] -= all.rax;
    all.rax = all.orig_rax;
    all.rip = finish_call;
    ptrace(PTRACE_SETREGS, space->thread, NULL, &all);
}

/* A repeated string instruction also resumes after an ordinary interrupt. */
bool machine_has_faulted(const struct registers *registers, const uint8_t code[RAW_CODE_BYTES])
{
    enum { REPEAT = 0xf3, WIDE = 0x48, FIRST_STRING = 0xa4, LAST_STRING = 0xaf };
    uint8_t opcode = code[code[1] == WIDE ? 2 : 1];
    return registers->resumes && !(code[0] == REPEAT && opcode >= FIRST_STRING && opcode <= LAST_STRING);
}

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

bool machine_ends_in_call(const uint8_t code[LONGEST_CALL])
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

#else /* No module asks for samples on another processor. */

bool machine_read_registers(pid_t thread, struct registers *registers)
{
    (void)thread, (void)registers;
    return false;
}

void machine_set_result(pid_t thread, long result)
{
    (void)thread, (void)result;
}

void machine_finish_call(const struct address_space *space, uint64_t finish_call, size_t buffer_argument)
{
    (void)space, (void)finish_call, (void)buffer_argument;
}

bool machine_has_faulted(const struct registers *registers, const uint8_t code[RAW_CODE_BYTES])
{
    (void)registers, (void)code;
    return false;
}

bool machine_ends_in_call(const uint8_t code[LONGEST_CALL])
{
    (void)code;
    return false;
}

#endif
