/* CIL's opcodes, and the native size that the legacy model expects of each. */
#ifndef INLAY_POLICY_OPCODES_H
#define INLAY_POLICY_OPCODES_H

#include <stdint.h>

/*
 * The opcode FE NN is numbered 0x100 + NN. The two "normed" ones are the model's own: they take the address
 * of a struct that is compiled as one primitive.
 */
enum {
    OP_LDARG_0 = 0x02,
    OP_LDARG_1 = 0x03,
    OP_LDARG_2 = 0x04,
    OP_LDARG_3 = 0x05,
    OP_LDLOC_0 = 0x06,
    OP_LDLOC_1 = 0x07,
    OP_LDLOC_2 = 0x08,
    OP_LDLOC_3 = 0x09,
    OP_STLOC_0 = 0x0a,
    OP_STLOC_1 = 0x0b,
    OP_STLOC_2 = 0x0c,
    OP_STLOC_3 = 0x0d,
    OP_LDARG_S = 0x0e,
    OP_LDARGA_S = 0x0f,
    OP_LDLOCA_S = 0x12,
    OP_LDNULL = 0x14,
    OP_LDC_I4_0 = 0x16,
    OP_LDC_R4 = 0x22,
    OP_LDC_R8 = 0x23,
    OP_DUP = 0x25,
    OP_POP = 0x26,
    OP_CALL = 0x28,
    OP_RET = 0x2a,
    OP_BRFALSE_S = 0x2c,
    OP_BRTRUE_S = 0x2d,
    OP_BEQ_S = 0x2e,
    OP_BLT_UN_S = 0x37,
    OP_BRFALSE = 0x39,
    OP_BRTRUE = 0x3a,
    OP_BEQ = 0x3b,
    OP_BLT_UN = 0x44,
    OP_SWITCH = 0x45,
    OP_LDIND_I1 = 0x46,
    OP_STIND_R8 = 0x57,
    OP_ADD = 0x58,
    OP_SUB = 0x59,
    OP_MUL = 0x5a,
    OP_DIV = 0x5b,
    OP_CONV_R4 = 0x6b,
    OP_CONV_R8 = 0x6c,
    OP_CALLVIRT = 0x6f,
    OP_LDFLD = 0x7b,
    OP_STFLD = 0x7d,
    OP_STOBJ = 0x81,
    OP_LDLEN = 0x8e,
    OP_LDELEMA = 0x8f,
    OP_STELEM = 0xa4,
    OP_CEQ = 0x101,
    OP_CLT_UN = 0x105,
    OP_LDARG = 0x109,
    OP_LDARGA = 0x10a,
    OP_STLOC = 0x10e,
    OP_CONSTRAINED = 0x116,
    OP_LDARGA_S_NORMED = 0x120,
    OP_LDLOCA_S_NORMED = 0x121,
    OPCODE_COUNT
};

struct opcode {
    char name[17];        /* empty if there is no such opcode */
    uint8_t operand_size; /* a switch's targets aside */
    int16_t weight;       /* tenths of a byte; fitted by regression, so some are negative */
};

/* A sequence of opcodes whose weight is not the sum of its parts. */
enum { MAX_IDIOM_LENGTH = 6 };
struct idiom {
    int16_t weight;
    uint16_t opcodes[MAX_IDIOM_LENGTH + 1]; /* terminated by 0, which is nop and occurs in no idiom */
};

const struct opcode *inl_opcode(unsigned number);

/* Longest first, and ended by one with no opcodes. */
const struct idiom *inl_idioms(void);

#endif
