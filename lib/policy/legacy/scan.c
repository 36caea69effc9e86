/* What the legacy model reads from a callee's IL: its likely native size, and hints that inlining pays. */
#include "base/error.h"
#include "policy/legacy/opcodes.h"

enum {
    TWO_BYTE_PREFIX = 0xfe,
    TWO_BYTE_BASE = 0x100,
    TWO_BYTE_COUNT = OP_LDARGA_S_NORMED - TWO_BYTE_BASE,
    SCANNED_FACTS = INLAY_FACT_WRAPPER | INLAY_FACT_MOSTLY_LOAD_STORE | INLAY_FACT_TESTS_ARGUMENT |
                    INLAY_FACT_CONSTANT_TEST | INLAY_FACT_RANGE_CHECK | INLAY_FACT_TESTS_CONSTANT_ARGUMENT
};

struct body {
    const uint8_t *il;
    size_t size;
    const inlay_facts *facts;
};

struct instruction {
    unsigned opcode;
    uint32_t operand; /* its low 32 bits */
    size_t next;
};

/* The model remembers the last two values of interest that were pushed, and never pops them. */
struct value {
    enum { VALUE_NONE, VALUE_CONSTANT, VALUE_LENGTH, VALUE_ARGUMENT } kind;
    bool constant_here; /* an argument that this site passes a constant for */
};

struct hints {
    uint32_t flags;
    struct value top, below;
    unsigned previous_opcode;
    size_t instructions, loads_and_stores;
};

static bool between(unsigned opcode, unsigned first, unsigned last)
{
    return opcode >= first && opcode <= last;
}

static bool has_bit(uint32_t mask, uint32_t bit)
{
    return bit < 32 && (mask >> bit & 1);
}

static unsigned refine(const inlay_facts *facts, unsigned opcode, uint32_t variable)
{
    if (opcode == OP_LDARGA_S && has_bit(facts->primitive_struct_arguments, variable))
        return OP_LDARGA_S_NORMED;
    if (opcode == OP_LDLOCA_S && has_bit(facts->primitive_struct_locals, variable))
        return OP_LDLOCA_S_NORMED;
    return opcode;
}

static inlay_status fail_instruction(inlay_error *error, size_t at, const char *name, const char *fault)
{
    return inl_fail(error, INLAY_ERROR_FORMAT, "IL offset %zu: %s is %s", at, name, fault);
}

static inlay_status decode(const struct body *body, size_t start, struct instruction *out, inlay_error *error)
{
    size_t at = start;
    if (body->size - at < 1 || (body->il[at] == TWO_BYTE_PREFIX && body->size - at < 2))
        return fail_instruction(error, start, "the opcode", "cut off");
    unsigned number = body->il[at++];
    if (number == TWO_BYTE_PREFIX) {
        if (body->il[at] >= TWO_BYTE_COUNT)
            return fail_instruction(error, start, "the opcode", "unknown");
        number = TWO_BYTE_BASE + body->il[at++];
    }
    const struct opcode *opcode = inl_opcode(number);
    if (!opcode->name[0])
        return fail_instruction(error, start, "the opcode", "unknown");
    if (body->size - at < opcode->operand_size)
        return fail_instruction(error, start, opcode->name, "cut off");

    uint32_t operand = 0;
    for (size_t i = opcode->operand_size; i > 0; i--)
        operand = operand << 8 | body->il[at + i - 1];
    at += opcode->operand_size;
    if (number == OP_SWITCH) {
        if ((body->size - at) / sizeof(uint32_t) < operand)
            return fail_instruction(error, start, opcode->name, "cut off");
        at += operand * sizeof(uint32_t);
    }
    *out = (struct instruction){refine(body->facts, number, operand), operand, at};
    return INLAY_OK;
}

/* Where an idiom that starts with `first` ends, or 0 if the IL goes another way. */
static size_t idiom_end(const struct body *body, const struct idiom *idiom, struct instruction first)
{
    if (idiom->opcodes[0] != first.opcode)
        return 0;
    struct instruction last = first;
    for (const uint16_t *wanted = idiom->opcodes + 1; *wanted; wanted++)
        if (decode(body, last.next, &last, NULL) != INLAY_OK || last.opcode != *wanted)
            return 0;
    return last.next;
}

/* The weight of the longest idiom that starts with `first`, or else its own. `end` is where that ends. */
static int weigh(const struct body *body, struct instruction first, size_t *end)
{
    for (const struct idiom *idiom = inl_idioms(); idiom->opcodes[0]; idiom++) {
        *end = idiom_end(body, idiom, first);
        if (*end)
            return idiom->weight;
    }
    *end = first.next;
    return inl_opcode(first.opcode)->weight;
}

static bool loads_or_stores(unsigned opcode)
{
    return between(opcode, OP_LDARG_0, OP_LDC_R8) || opcode == OP_POP ||
           between(opcode, OP_LDIND_I1, OP_STIND_R8) || between(opcode, OP_LDFLD, OP_STOBJ) ||
           between(opcode, OP_LDELEMA, OP_STELEM) || between(opcode, OP_LDARG, OP_STLOC) ||
           between(opcode, OP_LDARGA_S_NORMED, OP_LDLOCA_S_NORMED);
}

static struct value pushed_by(const inlay_facts *facts, struct instruction instruction)
{
    unsigned opcode = instruction.opcode;
    bool takes_address = opcode == OP_LDARGA_S || opcode == OP_LDARGA_S_NORMED || opcode == OP_LDARGA;
    if (between(opcode, OP_LDARG_0, OP_LDARG_3))
        return (struct value){VALUE_ARGUMENT, has_bit(facts->constant_arguments, opcode - OP_LDARG_0)};
    if (opcode == OP_LDARG_S || opcode == OP_LDARG ||
        (takes_address && !(facts->flags & INLAY_FACT_PREJIT_ROOT)))
        return (struct value){VALUE_ARGUMENT, has_bit(facts->constant_arguments, instruction.operand)};
    if (between(opcode, OP_LDNULL, OP_LDC_R8))
        return (struct value){VALUE_CONSTANT, false};
    return (struct value){opcode == OP_LDLEN ? VALUE_LENGTH : VALUE_NONE, false};
}

/* What testing one value against another shows of the first. */
static uint32_t test_facts(struct value tested, struct value against)
{
    if (tested.kind != VALUE_ARGUMENT || against.kind == VALUE_NONE)
        return 0;
    return INLAY_FACT_TESTS_ARGUMENT | (tested.constant_here ? INLAY_FACT_TESTS_CONSTANT_ARGUMENT : 0) |
           (against.kind == VALUE_CONSTANT ? INLAY_FACT_CONSTANT_TEST : 0) |
           (against.kind == VALUE_LENGTH ? INLAY_FACT_RANGE_CHECK : 0);
}

static void gather(struct hints *hints, const inlay_facts *facts, struct instruction instruction)
{
    unsigned opcode = instruction.opcode;
    struct value pushed = pushed_by(facts, instruction);
    if (pushed.kind != VALUE_NONE) {
        hints->below = hints->top;
        hints->top = pushed;
    }
    if (between(opcode, OP_BRFALSE_S, OP_BRTRUE_S) || between(opcode, OP_BRFALSE, OP_BRTRUE))
        hints->flags |= test_facts(hints->top, (struct value){VALUE_CONSTANT, false});
    if (between(opcode, OP_BEQ_S, OP_BLT_UN_S) || between(opcode, OP_BEQ, OP_BLT_UN) ||
        between(opcode, OP_CEQ, OP_CLT_UN))
        hints->flags |= test_facts(hints->top, hints->below) | test_facts(hints->below, hints->top);
    if (opcode == OP_RET && (hints->previous_opcode == OP_CALL || hints->previous_opcode == OP_CALLVIRT))
        hints->flags |= INLAY_FACT_WRAPPER;
    hints->previous_opcode = opcode;
    hints->instructions++;
    hints->loads_and_stores += loads_or_stores(opcode);
}

/* Fewer than 4 other instructions, or under a tenth of them all. */
static bool mostly_loads_and_stores(const struct hints *hints)
{
    size_t others = hints->instructions - hints->loads_and_stores;
    return others < 4 || others * 10 < hints->instructions;
}

inlay_status inlay_facts_scan(inlay_facts *facts, const void *il, size_t size, inlay_error *error)
{
    const struct body body = {il, size, facts};
    struct hints hints = {0};
    int64_t estimate = 0;
    size_t weighed_up_to = 0;
    for (size_t at = 0; at < size;) {
        struct instruction instruction;
        INL_TRY(decode(&body, at, &instruction, error));
        gather(&hints, facts, instruction);
        if (at >= weighed_up_to)
            estimate += weigh(&body, instruction, &weighed_up_to);
        at = instruction.next;
    }
    if (mostly_loads_and_stores(&hints))
        hints.flags |= INLAY_FACT_MOSTLY_LOAD_STORE;
    facts->flags = (facts->flags & ~(uint32_t)SCANNED_FACTS) | hints.flags;
    facts->callee_size = (int32_t)(estimate > INT32_MAX   ? INT32_MAX
                                   : estimate < INT32_MIN ? INT32_MIN
                                                          : estimate);
    return INLAY_OK;
}
