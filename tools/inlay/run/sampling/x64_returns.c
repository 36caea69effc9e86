#include "run/sampling/returns.h"

#include <capstone/capstone.h>
#include <string.h>

#include "base/memory.h"

enum { WORD = 8, LONGEST_INSTRUCTION = 15, WINDOW_SIZE = 256, MOST_BRANCHES = 32 };

/* The start of a call that finds a thread's own variable. Its prefixes make Capstone 4 misjudge its size. */
static const uint8_t padded_call[] = {0x66, 0x66, 0x48, 0xe8};

/* The code of a function with no frame is short, but the way out of a loop may not be. */
enum { INSTRUCTIONS_AFTER_CALL = 48, INSTRUCTIONS_AFTER_SAMPLE = 200 };

/* One way through the code. Its offsets are in bytes above the stack pointer at its start. */
struct path {
    uint64_t address;
    int64_t stack;
    int64_t saved_frame;   /* where the frame register was popped from, or -1 */
    bool follows_call;     /* which may not return, so that what comes next may be another function */
    bool follows_addition; /* of two registers */
};

enum outcome { GOES_ON, ENDS_NOWHERE, RETURNS, HAS_FRAME };

struct search {
    const struct address_space *space;
    csh capstone;
    cs_insn *instruction;
    uint8_t window[WINDOW_SIZE];
    uint64_t window_start;
    size_t window_size;
    struct path waiting[MOST_BRANCHES];
    uint64_t targets[MOST_BRANCHES]; /* of all the branches so far */
    size_t waiting_count, target_count;
};

static bool decode(struct search *search, uint64_t *address)
{
    uint64_t offset = *address - search->window_start;
    if (offset >= search->window_size || search->window_size - offset < LONGEST_INSTRUCTION) {
        search->window_start = *address;
        search->window_size = address_space_read(search->space, *address, search->window, WINDOW_SIZE);
        offset = 0;
    }
    const uint8_t *bytes = search->window + offset;
    size_t size = search->window_size - offset;
    if (size >= sizeof padded_call && memcmp(bytes, padded_call, sizeof padded_call) == 0) {
        bytes += sizeof padded_call - 1;
        size -= sizeof padded_call - 1;
        *address += sizeof padded_call - 1;
    }
    return cs_disasm_iter(search->capstone, &bytes, &size, address, search->instruction);
}

static void add_branch(struct search *search, struct path path, uint64_t target)
{
    for (size_t i = 0; i < search->target_count; i++)
        if (search->targets[i] == target)
            return;
    if (search->target_count == MOST_BRANCHES)
        return;
    search->targets[search->target_count++] = path.address = target;
    path.follows_call = false;
    search->waiting[search->waiting_count++] = path;
}

static bool is_register(const cs_x86_op *operand, x86_reg name)
{
    return operand->type == X86_OP_REG && operand->reg == name;
}

static bool is_based_on(const cs_x86_op *operand, x86_reg name)
{
    return operand->type == X86_OP_MEM && operand->mem.base == name;
}

/* An indirect jump is a tail call or the end of a stub, unless it takes its target from a switch's table. */
static enum outcome follow_jump(struct search *search, const struct path *path, bool follows_addition)
{
    const cs_x86_op *target = search->instruction->detail->x86.operands;
    if (target->type == X86_OP_MEM)
        return target->mem.index ? ENDS_NOWHERE : RETURNS;
    if (target->type == X86_OP_REG)
        return follows_addition ? ENDS_NOWHERE : RETURNS;
    add_branch(search, *path, (uint64_t)target->imm);
    return search->instruction->id == X86_INS_JMP ? ENDS_NOWHERE : GOES_ON;
}

static enum outcome follow_stack_pointer(const cs_insn *instruction, struct path *path)
{
    const cs_x86_op *source = &instruction->detail->x86.operands[1];
    if (instruction->id == X86_INS_LEA && is_based_on(source, X86_REG_RSP))
        path->stack += source->mem.disp;
    else if (instruction->id == X86_INS_ADD && source->type == X86_OP_IMM)
        path->stack += (int32_t)source->imm;
    else if (instruction->id == X86_INS_SUB && source->type == X86_OP_IMM)
        path->stack -= (int32_t)source->imm;
    else
        return HAS_FRAME;
    return GOES_ON;
}

/* A prolog starts by saving the frame register, and later points it at that place. */
static enum outcome follow_stack(const cs_insn *instruction, struct path *path)
{
    const cs_x86_op *first = instruction->detail->x86.operands, *second = first + 1;
    bool is_frame = is_register(first, X86_REG_RBP);
    if (instruction->id == X86_INS_PUSH && is_frame)
        return path->follows_call ? ENDS_NOWHERE : RETURNS;
    if (instruction->id == X86_INS_PUSH || instruction->id == X86_INS_POP) {
        path->saved_frame = is_frame ? path->stack : path->saved_frame;
        path->stack += instruction->id == X86_INS_POP ? WORD : -WORD;
    } else if (is_frame && (is_register(second, X86_REG_RSP) || is_based_on(second, X86_REG_RSP))) {
        if (instruction->id != X86_INS_LEA && second->type == X86_OP_MEM)
            return HAS_FRAME;
        path->saved_frame = path->stack + (second->type == X86_OP_MEM ? second->mem.disp : 0);
        path->stack = path->saved_frame + WORD;
        return RETURNS;
    } else if (is_register(first, X86_REG_RSP)) {
        return follow_stack_pointer(instruction, path);
    }
    return GOES_ON;
}

static enum outcome follow(struct search *search, struct path *path)
{
    if (!decode(search, &path->address))
        return ENDS_NOWHERE;
    const cs_insn *instruction = search->instruction;
    bool follows_addition = path->follows_addition;
    path->follows_addition =
        instruction->id == X86_INS_ADD && instruction->detail->x86.operands[1].type == X86_OP_REG;
    for (size_t i = 0; i < instruction->detail->x86.op_count; i++)
        if (is_based_on(&instruction->detail->x86.operands[i], X86_REG_RBP))
            return HAS_FRAME;
    switch (instruction->id) {
    case X86_INS_RET:
        return RETURNS;
    case X86_INS_LEAVE:
        return HAS_FRAME;
    case X86_INS_INT3:
    case X86_INS_UD2:
    case X86_INS_HLT:
        return ENDS_NOWHERE;
    case X86_INS_ENDBR64:
        return path->follows_call ? ENDS_NOWHERE : GOES_ON;
    case X86_INS_CALL:
        path->follows_call = true;
        return GOES_ON;
    default:
        if (cs_insn_group(search->capstone, instruction, CS_GRP_JUMP))
            return follow_jump(search, path, follows_addition);
        return instruction->detail->x86.op_count ? follow_stack(instruction, path) : GOES_ON;
    }
}

static struct way_back way_of(const struct path *path)
{
    if (path->stack < 0 || path->stack % WORD || path->stack / WORD >= FRAME_REGISTER_IS_KEPT ||
        path->saved_frame >= path->stack)
        return (struct way_back){0};
    return (struct way_back){true, (uint16_t)(path->stack / WORD),
                             path->saved_frame < 0 ? FRAME_REGISTER_IS_KEPT
                                                   : (uint16_t)(path->saved_frame / WORD)};
}

static struct way_back search_paths(struct search *search, bool is_return_address)
{
    int left = is_return_address ? INSTRUCTIONS_AFTER_CALL : INSTRUCTIONS_AFTER_SAMPLE;
    while (search->waiting_count && left > 0) {
        struct path path = search->waiting[--search->waiting_count];
        enum outcome outcome = GOES_ON;
        while (outcome == GOES_ON && left-- > 0)
            outcome = follow(search, &path);
        /* A function that makes a call has moved the stack pointer, if only to align it. */
        bool is_possible = path.stack > 0 || !is_return_address;
        if (outcome == HAS_FRAME)
            return (struct way_back){0};
        if (outcome == RETURNS && is_possible)
            return way_of(&path);
    }
    return (struct way_back){0};
}

struct way_back way_back_from(const struct address_space *space, uint64_t address, bool is_return_address)
{
    /* Opening Capstone takes longer than most searches, and the sampler has one thread. */
    static csh capstone;
    static cs_insn *instruction;
    if (!instruction) {
        if (cs_open(CS_ARCH_X86, CS_MODE_64, &capstone) != CS_ERR_OK)
            return (struct way_back){0};
        cs_option(capstone, CS_OPT_DETAIL, CS_OPT_ON);
        instruction = memory_required(cs_malloc(capstone));
    }
    struct search search = {
        .space = space, .capstone = capstone, .instruction = instruction, .waiting_count = 1};
    search.waiting[0] =
        (struct path){.address = address, .saved_frame = -1, .follows_call = is_return_address};
    return search_paths(&search, is_return_address);
}

/* It passes the address of a counter in the frame, and a number: lea rdi, [rbp - N]; mov esi, N; call N. */
static bool follows_patchpoint(const struct address_space *space, uint64_t address)
{
    enum { LONG_LEA = 0, SHORT_LEA = 3, MOVE = 7, CALL = 12, SIZE = 17 };
    uint8_t code[SIZE];
    return address_space_read(space, address - SIZE, code, SIZE) == SIZE && code[MOVE] == 0xbe &&
           code[CALL] == 0xe8 &&
           (memcmp(code + SHORT_LEA, "\x48\x8d\x7d", 3) == 0 ||
            memcmp(code + LONG_LEA, "\x48\x8d\xbd", 3) == 0);
}

/* push rax; mov rax, [rbp]; push rax. It is reached by a jump through rax, so it pushes its own address. */
static bool starts_replacement(const struct address_space *space, uint64_t address)
{
    static const char start[] = "\x50\x48\x8b\x45\x00\x50";
    uint8_t code[sizeof start - 1];
    return address_space_read(space, address, code, sizeof code) == sizeof code &&
           memcmp(code, start, sizeof code) == 0;
}

bool is_left_by_replacement(const struct address_space *space, uint64_t address)
{
    return follows_patchpoint(space, address) || starts_replacement(space, address);
}
