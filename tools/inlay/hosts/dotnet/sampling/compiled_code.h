/* One compilation's machine code beside its IL, and what the JIT's map and the runtime said of each
 * instruction. */
#ifndef INLAY_HOSTS_DOTNET_SAMPLING_COMPILED_CODE_H
#define INLAY_HOSTS_DOTNET_SAMPLING_COMPILED_CODE_H

#include "hosts/dotnet/sampling/inlined_il.h"
#include "hosts/dotnet/sampling/machine_code.h"

#define NO_INSTRUCTION UINT32_MAX

enum callee_kind { CALLEE_UNKNOWN, CALLEE_METHOD, CALLEE_HELPER, CALLEE_FUNCLET };

struct instruction_links {
    uint32_t jump;       /* the instruction that it branches or jumps to, or NO_INSTRUCTION */
    uint32_t first_jump; /* the first of those that go to this one */
    uint32_t next_jump;  /* the next that goes where this one does */
    uint32_t statement; /* if `is_mapped`: the first step of the statement, or NO_STEP if that is not known */
    bool is_mapped;     /* the range of a statement starts here */
    bool is_entry;      /* of the method or of a funclet */
    enum callee_kind callee_kind;
    uint64_t callee; /* a method's id, or a helper's number */
};

struct compiled_code {
    const struct code *code;
    struct inlined_il il;
    struct machine_code instructions;
    struct instruction_links *links; /* by instruction */
    uint32_t first_funclet;          /* its offset, or the size of the code */
};

/* The code must have a root. */
struct compiled_code compiled_code_read(const struct code *code, const inlay_table *recording);
void compiled_code_free(struct compiled_code *compiled);

/* Whether the instruction before this one can go on to it. */
bool compiled_code_falls_into(const struct compiled_code *compiled, uint32_t instruction);

/* A tail call counts too. */
bool compiled_code_is_call(const struct compiled_code *compiled, uint32_t instruction);

#endif
