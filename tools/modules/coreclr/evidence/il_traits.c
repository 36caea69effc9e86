#include "il_traits.h"

#include <string.h>

enum { LDC_I4_S = 0x1f, LDC_I4 = 0x20, SWITCH = 0x45, MKREFANY = 0xc6, CONV_U = 0xe0 };
enum { ARGLIST = 0xfe00, TAIL_PREFIX = 0xfe14 };
enum { LARGEST_INLINED_STACKALLOC = 32 };

static uint32_t number_at(const uint8_t *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

/* Each form has the load, the address and the store of an argument, and then the same of a local. */
struct variable_use il_variable_use(const struct il_cursor *at)
{
    enum {
        LDARG_0 = 0x02,
        LDLOC_0 = 0x06,
        STLOC_0 = 0x0a,
        SHORT_FORMS = 0x0e,
        LONG_FORMS = 0xfe09,
        FORMS = 6
    };
    unsigned opcode = at->opcode;
    if (opcode >= LDARG_0 && opcode < SHORT_FORMS)
        return (struct variable_use){opcode >= STLOC_0 ? VARIABLE_STORED : VARIABLE_LOADED, opcode < LDLOC_0,
                                     (uint16_t)((opcode - LDARG_0) % 4)};
    bool is_long = opcode >= LONG_FORMS;
    unsigned form = opcode - (is_long ? LONG_FORMS : SHORT_FORMS);
    if (form >= FORMS)
        return (struct variable_use){0};
    const uint8_t *last = at->il + at->end - 1;
    return (struct variable_use){VARIABLE_LOADED + form % 3, form < 3,
                                 (uint16_t)(is_long ? last[0] << 8 | last[-1] : last[0])};
}

uint32_t il_constant_after(const struct il_cursor *at, uint32_t before)
{
    enum { LDC_I4_0 = 0x16, LDC_I4_8 = 0x1e };
    if (at->opcode >= LDC_I4_0 && at->opcode <= LDC_I4_8)
        return at->opcode - (uint32_t)LDC_I4_0;
    if (at->opcode == LDC_I4_S)
        return at->il[at->offset + 1];
    if (at->opcode == LDC_I4)
        return number_at(at->il + at->offset + 1);
    return at->opcode == CONV_U ? before : 0;
}

struct il_traits il_traits_of(const uint8_t *il, uint32_t size)
{
    struct il_traits traits = {0};
    uint32_t constant = 0, target;
    for (struct il_cursor at = {.il = il, .size = size}; il_next(&at);) {
        traits.instructions++;
        traits.variable_uses += il_variable_use(&at).how != VARIABLE_NOT_USED;
        traits.has_loop |= il_branches_back(&at, &target);
        traits.has_tail_prefix |= at.opcode == TAIL_PREFIX;
        traits.has_stackalloc |= at.opcode == IL_LOCALLOC;
        traits.has_large_stackalloc |= at.opcode == IL_LOCALLOC && constant > LARGEST_INLINED_STACKALLOC;
        traits.needs_own_frame |=
            at.opcode == IL_JMP || at.opcode == ARGLIST || at.opcode == MKREFANY || at.opcode == IL_RETHROW;
        constant = il_constant_after(&at, constant);
    }
    return traits;
}

bool il_has_loop_in(const uint8_t *il, uint32_t size, uint32_t start, uint32_t end)
{
    uint32_t target;
    for (struct il_cursor at = {.il = il, .size = size, .end = start}; il_next(&at) && at.offset < end;)
        if (il_branches_back(&at, &target))
            return true;
    return false;
}

static void mark_start(bool *starts, uint32_t size, uint32_t offset)
{
    starts[offset < size ? offset : size] = true;
}

uint32_t il_count_blocks(const uint8_t *il, uint32_t size, bool *starts)
{
    starts[0] = true;
    for (struct il_cursor at = {.il = il, .size = size}; il_next(&at);) {
        uint32_t target;
        bool branches = il_branches(&at, &target);
        if (branches)
            mark_start(starts, size, target);
        for (uint32_t next = at.offset + 1 + sizeof target; at.opcode == SWITCH && next < at.end;
             next += sizeof target)
            mark_start(starts, size, at.end + number_at(il + next));
        if (branches || at.opcode == SWITCH || !il_falls_through(&at))
            mark_start(starts, size, at.end);
    }
    uint32_t count = 0;
    for (uint32_t offset = 0; offset < size; offset++)
        count += starts[offset];
    return count;
}

/* clang-format off */
static const struct stack_effect effects[UINT8_MAX + 1] = {
    [0x02 ... 0x09] = {0, 1}, [0x0a ... 0x0d] = {1, 0},  /* ldarg.N, ldloc.N; stloc.N */
    [0x0e ... 0x0f] = {0, 1}, [0x10] = {1, 0},           /* ldarg.s, ldarga.s; starg.s */
    [0x11 ... 0x12] = {0, 1}, [0x13] = {1, 0},           /* the same for locals */
    [0x14 ... 0x23] = {0, 1},                            /* constants */
    [0x25] = {1, 2}, [0x26] = {1, 0},                    /* dup; pop */
    [0x2c ... 0x2d] = {1, 0}, [0x2e ... 0x37] = {2, 0},  /* short branches */
    [0x39 ... 0x3a] = {1, 0}, [0x3b ... 0x44] = {2, 0},  /* long branches */
    [0x45] = {1, 0},                                     /* switch */
    [0x46 ... 0x50] = {1, 1}, [0x51 ... 0x57] = {2, 0},  /* ldind; stind */
    [0x58 ... 0x64] = {2, 1}, [0x65 ... 0x6e] = {1, 1},  /* arithmetic; neg, not and conversions */
    [0x70] = {2, 0}, [0x71] = {1, 1}, [0x72] = {0, 1},   /* cpobj; ldobj; ldstr */
    [0x74 ... 0x79] = {1, 1}, [0x7a] = {1, 0},           /* casts; throw */
    [0x7b ... 0x7c] = {1, 1}, [0x7d] = {2, 0},           /* ldfld, ldflda; stfld */
    [0x7e ... 0x7f] = {0, 1}, [0x80] = {1, 0},           /* the same for static fields */
    [0x81] = {2, 0}, [0x82 ... 0x8e] = {1, 1},           /* stobj; conversions, box, newarr, ldlen */
    [0x8f ... 0x9a] = {2, 1}, [0x9b ... 0xa2] = {3, 0},  /* ldelema, ldelem; stelem */
    [0xa3] = {2, 1}, [0xa4] = {3, 0},                    /* the same with a token */
    [0xa5 ... 0xc6] = {1, 1}, [0xd0] = {0, 1},           /* unbox.any, conversions; ldtoken */
    [0xd1 ... 0xd5] = {1, 1}, [0xd6 ... 0xdb] = {2, 1},  /* conversions; checked arithmetic */
    [0xdf] = {2, 0}, [0xe0] = {1, 1},                    /* stind.i; conv.u */
};

static const struct stack_effect effects_after_prefix[UINT8_MAX + 1] = {
    [0x00] = {0, 1}, [0x01 ... 0x05] = {2, 1},           /* arglist; comparisons */
    [0x06] = {0, 1}, [0x07] = {1, 1},                    /* ldftn; ldvirtftn */
    [0x09 ... 0x0a] = {0, 1}, [0x0b] = {1, 0},           /* ldarg, ldarga; starg */
    [0x0c ... 0x0d] = {0, 1}, [0x0e] = {1, 0},           /* the same for locals */
    [0x0f] = {1, 1}, [0x11] = {1, 0}, [0x15] = {1, 0},   /* localloc; endfilter; initobj */
    [0x17 ... 0x18] = {3, 0},                            /* cpblk, initblk */
    [0x1c] = {0, 1}, [0x1d] = {1, 1},                    /* sizeof; refanytype */
};
/* clang-format on */

struct stack_effect il_stack_effect(uint16_t opcode)
{
    return (opcode > UINT8_MAX ? effects_after_prefix : effects)[opcode & UINT8_MAX];
}
