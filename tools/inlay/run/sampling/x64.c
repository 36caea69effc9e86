#include "run/sampling/machine.h"

#ifdef __x86_64__

#include <asm/perf_regs.h>
#include <stddef.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>

#include "sample_request.h"

enum { RESUME_FLAG = 1 << 16, RED_ZONE = 128, SYSCALL_SIZE = 2 };

const uint64_t machine_tick_registers = 1U << PERF_REG_X86_BP | 1U << PERF_REG_X86_SP | 1U << PERF_REG_X86_IP;

/* They come in the order of their bits. */
struct registers machine_registers_of_tick(const uint64_t values[MACHINE_TICK_REGISTERS])
{
    return (struct registers){.frame = values[0], .stack = values[1], .instruction = values[2]};
}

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

static bool write_memory(pid_t thread, uint64_t address, void *bytes, size_t size)
{
    struct iovec local = {bytes, size}, remote = {.iov_len = size};
    memcpy(&remote.iov_base, &address, sizeof address);
    return process_vm_writev(thread, &local, 1, &remote, 1, 0) == (ssize_t)size;
}

/* The registers change last and all at once, so the thread is sound whenever the sampler dies. */
void machine_finish_call(pid_t thread, uint64_t finish_call, size_t buffer_argument)
{
    struct user_regs_struct all;
    if (ptrace(PTRACE_GETREGS, thread, NULL, &all) != 0)
        return;
    bool is_finishing_already = all.rip == finish_call + SYSCALL_SIZE;
    if (!is_finishing_already) {
        struct unfinished_call call = {{all.rdi, all.rsi, all.rdx}, all.rip};
        all.rsp -= RED_ZONE + sizeof call;
        if (!write_memory(thread, all.rsp, &call, sizeof call))
            return;
    }
    __typeof__(all.rdi) *arguments[] = {&all.rdi, &all.rsi, &all.rdx};
    *arguments[buffer_argument] += all.rax;
    *arguments[buffer_argument + 1] -= all.rax;
    all.rax = all.orig_rax;
    all.rip = finish_call;
    ptrace(PTRACE_SETREGS, thread, NULL, &all);
}

/* A repeated string instruction also resumes after an ordinary interrupt. */
bool machine_has_faulted(const struct registers *registers, const uint8_t code[RAW_CODE_BYTES])
{
    enum { REPEAT = 0xf3, WIDE = 0x48, FIRST_STRING = 0xa4, LAST_STRING = 0xaf };
    uint8_t opcode = code[code[1] == WIDE ? 2 : 1];
    return registers->resumes && !(code[0] == REPEAT && opcode >= FIRST_STRING && opcode <= LAST_STRING);
}

#else /* No module asks for samples on another processor. */

const uint64_t machine_tick_registers = 0;

struct registers machine_registers_of_tick(const uint64_t values[MACHINE_TICK_REGISTERS])
{
    (void)values;
    return (struct registers){0};
}

bool machine_read_registers(pid_t thread, struct registers *registers)
{
    (void)thread, (void)registers;
    return false;
}

void machine_set_result(pid_t thread, long result)
{
    (void)thread, (void)result;
}

void machine_finish_call(pid_t thread, uint64_t finish_call, size_t buffer_argument)
{
    (void)thread, (void)finish_call, (void)buffer_argument;
}

bool machine_has_faulted(const struct registers *registers, const uint8_t code[RAW_CODE_BYTES])
{
    (void)registers, (void)code;
    return false;
}

#endif
