#include "hosts/dotnet/sampling/machine_code.h"

#include <capstone/capstone.h>
#include <string.h>

#include "base/memory.h"

const char machine_code_processor[] = "x64";

enum { DELEGATE_CODE_FIELD = 0x18 };

/* ---- Operations ---- */

/* By the start of a mnemonic, without the "v" of AVX. The first that fits counts. */
static const struct {
    const char *start;
    operation_set operations;
} mnemonics[] = {
    {"movs", 0}, /* extending a number's sign is part of many operations */
    {"mov", 0},
    {"nop", 0},
    {"cq", 0},
    {"cdq", 0},
    {"cwd", 0},
    {"int3", 0},
    {"zeroupper", 0},
    {"jmp", 0},
    {"add", OPERATION_ADD},
    {"sub", OPERATION_ADD},
    {"inc", OPERATION_ADD},
    {"dec", OPERATION_ADD},
    {"neg", OPERATION_ADD},
    {"lea", OPERATION_ADD},
    {"imul", OPERATION_MULTIPLY},
    {"mul", OPERATION_MULTIPLY},
    {"idiv", OPERATION_DIVIDE},
    {"div", OPERATION_DIVIDE},
    {"and", OPERATION_AND},
    {"bls", OPERATION_AND | OPERATION_XOR},
    {"or", OPERATION_OR},
    {"xor", OPERATION_XOR},
    {"not", OPERATION_XOR},
    {"sh", OPERATION_SHIFT},
    {"sa", OPERATION_SHIFT},
    {"ro", OPERATION_SHIFT},
    {"cvt", OPERATION_CONVERT},
    {"cmp", OPERATION_COMPARE},
    {"ucomi", OPERATION_COMPARE},
    {"test", OPERATION_COMPARE},
    {"set", OPERATION_COMPARE},
    {"cmov", OPERATION_COMPARE},
    {"j", OPERATION_COMPARE},
    {"bt", OPERATION_COMPARE | OPERATION_SHIFT},
    {"xchg", OPERATION_INTRINSIC},
};

static operation_set operations_named(const char *mnemonic)
{
    mnemonic += mnemonic[0] == 'v';
    for (size_t i = 0; i < COUNT_OF(mnemonics); i++)
        if (mnemonic[0] == mnemonics[i].start[0] &&
            strncmp(mnemonic, mnemonics[i].start, strlen(mnemonics[i].start)) == 0)
            return mnemonics[i].operations;
    return OPERATION_INTRINSIC;
}

static bool is_register(const cs_x86_op *operand, x86_reg name)
{
    return operand->type == X86_OP_REG && operand->reg == name;
}

static bool is_in_frame(const cs_x86_op *operand)
{
    return operand->type == X86_OP_MEM &&
           (operand->mem.base == X86_REG_RSP || operand->mem.base == X86_REG_RBP);
}

/* An access to memory is slower than any arithmetic that is folded into it, but for a division. */
static operation_set operations_of(const cs_insn *decoded)
{
    const cs_x86 *x86 = &decoded->detail->x86;
    const cs_x86_op *operands = x86->operands;
    operation_set named = operations_named(decoded->mnemonic);
    if (decoded->id == X86_INS_NOP || (decoded->id == X86_INS_LEA && is_in_frame(&operands[1])))
        return 0;
    bool only_zeroes = named == OPERATION_XOR && x86->op_count > 1 && operands[0].type == X86_OP_REG &&
                       is_register(&operands[x86->op_count - 1], operands[0].reg);
    if (only_zeroes)
        return 0;
    if (decoded->id == X86_INS_LEA || named & (OPERATION_DIVIDE | OPERATION_INTRINSIC))
        return named;
    for (size_t i = 0; i < x86->op_count; i++) {
        /* The JIT puts its floating-point and vector constants beside the code. */
        if (operands[i].type != X86_OP_MEM || is_in_frame(&operands[i]) ||
            (operands[i].mem.base == X86_REG_RIP && named && operands[0].size > sizeof(uint64_t)))
            continue;
        bool is_written = i == 0 && !(named & (OPERATION_COMPARE | OPERATION_MULTIPLY));
        return is_written ? OPERATION_STORE : OPERATION_LOAD;
    }
    return named;
}

static bool is_of_frame(const cs_insn *decoded)
{
    const cs_x86 *x86 = &decoded->detail->x86;
    bool adjusts = decoded->id == X86_INS_MOV || decoded->id == X86_INS_LEA || decoded->id == X86_INS_ADD ||
                   decoded->id == X86_INS_SUB;
    return decoded->id == X86_INS_PUSH || decoded->id == X86_INS_POP || decoded->id == X86_INS_RET ||
           (adjusts && (is_register(x86->operands, X86_REG_RSP) || is_register(x86->operands, X86_REG_RBP)));
}

/* ---- Flow ---- */

/* The JIT loads a distant address into a register just before it calls it. */
struct loaded_address {
    x86_reg holder;
    uint64_t value;
};

static uint64_t target_of(const cs_insn *decoded, struct loaded_address loaded)
{
    const cs_x86_op *operand = decoded->detail->x86.operands;
    if (operand->type == X86_OP_IMM)
        return (uint64_t)operand->imm;
    if (operand->type == X86_OP_REG)
        return operand->reg == loaded.holder ? loaded.value : 0;
    if (operand->mem.base == X86_REG_RIP)
        return decoded->address + decoded->size + (uint64_t)operand->mem.disp;
    return operand->mem.base == loaded.holder && !operand->mem.index && !operand->mem.disp ? loaded.value : 0;
}

static struct loaded_address loaded_after(const cs_insn *decoded, struct loaded_address before)
{
    const cs_x86_op *operands = decoded->detail->x86.operands;
    if (decoded->id == X86_INS_MOVABS && operands[0].type == X86_OP_REG && operands[1].type == X86_OP_IMM)
        return (struct loaded_address){operands[0].reg, (uint64_t)operands[1].imm};
    /* A tail call has its epilog in between. */
    return is_of_frame(decoded) ? before : (struct loaded_address){0};
}

static enum call_form form_of(const cs_insn *decoded, const cs_x86_op *earlier_source)
{
    const cs_x86_op *operand = decoded->detail->x86.operands;
    if (operand->type != X86_OP_MEM)
        return CALL_IS_PLAIN;
    if (operand->mem.base == X86_REG_R11 && !operand->mem.disp)
        return CALL_BY_DISPATCH_STUB;
    /* A virtual call has just loaded its table from the object's class, which is larger than a delegate. */
    bool follows_table = earlier_source->type == X86_OP_MEM &&
                         earlier_source->mem.base == operand->mem.base &&
                         earlier_source->mem.disp > DELEGATE_CODE_FIELD;
    return operand->mem.disp == DELEGATE_CODE_FIELD && !follows_table ? CALL_OF_DELEGATE : CALL_IS_PLAIN;
}

static enum flow flow_of(const cs_insn *decoded)
{
    switch (decoded->id) {
    case X86_INS_CALL:
        return FLOW_CALL;
    case X86_INS_JMP:
        return FLOW_JUMP;
    case X86_INS_RET:
    case X86_INS_INT3:
        return FLOW_END;
    default:
        return decoded->mnemonic[0] == 'j' ? FLOW_BRANCH : FLOW_ON;
    }
}

/* ---- Decoding ---- */

enum { EVEX = 0x62, VEX_OF_THREE = 0xc4, VEX_OF_TWO = 0xc5 };

/* Capstone 4 lacks much of AVX-512. All such instructions have one layout, so their size is still known. */
static uint32_t size_of_vector_instruction(const uint8_t *bytes, size_t left)
{
    enum { MAP_0F = 1, MAP_0F3A = 3, WITH_SIB = 4, WITHOUT_BASE = 5 };
    uint32_t prefix = bytes[0] == EVEX ? 4 : bytes[0] == VEX_OF_THREE ? 3 : bytes[0] == VEX_OF_TWO ? 2 : 0;
    if (!prefix || left < prefix + 3)
        return 1;
    unsigned map = prefix == 2 ? MAP_0F : bytes[1] & 7U, opcode = bytes[prefix];
    unsigned mode = bytes[prefix + 1] >> 6, base = bytes[prefix + 1] & 7U;
    uint32_t size = prefix + 2;
    if (mode != 3 && base == WITH_SIB)
        base = bytes[size++] & 7U;
    size += mode == 1 ? 1 : mode == 2 || (mode == 0 && base == WITHOUT_BASE) ? 4 : 0;
    size += map == MAP_0F3A ||
            (map == MAP_0F && opcode && strchr("\x70\x71\x72\x73\xc2\xc4\xc5\xc6", (int)opcode));
    return size <= left ? size : 1;
}

struct decoder {
    csh capstone;
    cs_insn *decoded;
    struct loaded_address loaded;
    cs_x86_op last_source;
};

static void describe_access(struct decoder *self, struct machine_instruction *it)
{
    const cs_x86 *x86 = &self->decoded->detail->x86;
    for (size_t i = 0; i < x86->op_count; i++) {
        const x86_op_mem *memory = &x86->operands[i].mem;
        if (x86->operands[i].type != X86_OP_MEM)
            continue;
        bool is_constant = memory->base == X86_REG_RIP || memory->base == X86_REG_INVALID ||
                           memory->base == self->loaded.holder;
        it->addressing = memory->index ? ADDRESS_WITH_INDEX
                         : is_constant ? ADDRESS_IS_CONSTANT
                                       : ADDRESS_WITH_OFFSET;
        it->displacement = (int32_t)memory->disp;
    }
}

/* A virtual call reads the object's class and then a table, and a delegate's call reads its object. */
static void mark_preparations(struct machine_code *code)
{
    enum { MOST_LOADS = 2 };
    for (uint32_t i = 0; i < code->count; i++) {
        const struct machine_instruction *call = &code->items[i];
        if ((call->flow != FLOW_CALL && call->flow != FLOW_JUMP) || call->target)
            continue;
        for (uint32_t at = i, loads = 0; at-- > 0 && loads < MOST_LOADS && code->items[at].flow == FLOW_ON;) {
            code->items[at].prepares_call = true;
            loads += code->items[at].operations == OPERATION_LOAD;
        }
    }
}

static struct machine_instruction decode_one(struct decoder *self, const uint8_t *bytes, size_t left,
                                             uint64_t address)
{
    const uint8_t *start = bytes;
    size_t size = left;
    if (bytes[0] == EVEX || !cs_disasm_iter(self->capstone, &bytes, &size, &address, self->decoded)) {
        self->loaded = (struct loaded_address){0};
        /* It may clear or copy a structure, as well as come from an intrinsic. */
        return (struct machine_instruction){.size = (uint8_t)size_of_vector_instruction(start, left)};
    }
    const cs_insn *decoded = self->decoded;
    struct machine_instruction it = {.size = (uint8_t)decoded->size,
                                     .flow = (uint8_t)flow_of(decoded),
                                     .is_of_frame = is_of_frame(decoded)};
    if (it.flow != FLOW_ON && it.flow != FLOW_END) {
        it.target = target_of(decoded, self->loaded);
        it.call_form = (uint8_t)form_of(decoded, &self->last_source);
    }
    it.operations = it.flow == FLOW_CALL ? OPERATION_CALL | OPERATION_HELPER
                    : it.is_of_frame     ? 0
                                         : operations_of(decoded);
    if (it.operations & (OPERATION_LOAD | OPERATION_STORE))
        describe_access(self, &it);
    self->loaded = loaded_after(decoded, self->loaded);
    self->last_source =
        decoded->detail->x86.op_count == 2 ? decoded->detail->x86.operands[1] : (cs_x86_op){0};
    return it;
}

struct machine_code machine_code_decode(const uint8_t *bytes, uint32_t size, uint64_t address)
{
    struct decoder decoder = {0};
    if (cs_open(CS_ARCH_X86, CS_MODE_64, &decoder.capstone) != CS_ERR_OK)
        memory_required(NULL);
    cs_option(decoder.capstone, CS_OPT_DETAIL, CS_OPT_ON);
    decoder.decoded = memory_required(cs_malloc(decoder.capstone));

    struct machine_code all = {0};
    size_t capacity = 0;
    for (uint32_t offset = 0; offset < size; offset += all.items[all.count++].size) {
        all.items = memory_grow(all.items, all.count, &capacity, sizeof *all.items);
        all.items[all.count] = decode_one(&decoder, bytes + offset, size - offset, address + offset);
        all.items[all.count].offset = offset;
    }
    mark_preparations(&all);
    cs_free(decoder.decoded, 1);
    cs_close(&decoder.capstone);
    return all;
}
