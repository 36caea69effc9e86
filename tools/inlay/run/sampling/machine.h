/* What the sampler needs to know of the processor. */
#ifndef INLAY_RUN_SAMPLING_MACHINE_H
#define INLAY_RUN_SAMPLING_MACHINE_H

#include "run/sampling/address_space.h"

struct registers {
    uint64_t instruction, stack, frame;
    bool is_in_system_call;
    bool resumes; /* its instruction was begun, and is to be tried again */
    /* The system call that it is returning from. */
    long call, result;
    uint64_t arguments[4];
};

/* The mask of the registers that a perf event is to give, or 0 if that is not known for this processor. */
extern const uint64_t machine_tick_registers;
enum { MACHINE_TICK_REGISTERS = 3 };
struct registers machine_registers_of_tick(const uint64_t values[MACHINE_TICK_REGISTERS]);

/* From here on, each thread is traced, and has stopped. */
bool machine_read_registers(pid_t thread, struct registers *registers);

/* Changes the result of its system call. */
void machine_set_result(pid_t thread, long result);

/* Has it transfer the rest of its call's buffer, which is this argument, by the code at `finish_call`. */
void machine_finish_call(pid_t thread, uint64_t finish_call, size_t buffer_argument);

/* Whether it was in the kernel for a fault of its instruction, which starts with these bytes. */
bool machine_has_faulted(const struct registers *registers, const uint8_t code[RAW_CODE_BYTES]);

#endif
