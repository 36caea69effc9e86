#include "hosts/dotnet/sampling/inlined_il.h"

#include "base/memory.h"
#include "base/sorted.h"
#include "coreclr/il.h"

/* ---- What an instruction does ---- */

enum {
    /* A division by a constant becomes other arithmetic. */
    DIVIDES = OPERATION_DIVIDE | OPERATION_MULTIPLY | OPERATION_SHIFT | OPERATION_ADD | OPERATION_AND |
              OPERATION_COMPARE,
    MULTIPLIES = OPERATION_MULTIPLY | OPERATION_SHIFT | OPERATION_ADD,
    CHECKS = OPERATION_COMPARE | OPERATION_HELPER,
    INDEXES = OPERATION_LOAD | MULTIPLIES | CHECKS,
    STORES = OPERATION_STORE | OPERATION_ADD | OPERATION_HELPER, /* the helper is the write barrier */
    READS_STATIC = OPERATION_LOAD | CHECKS,
    TESTS_TYPE = OPERATION_LOAD | OPERATION_STORE | OPERATION_ADD | CHECKS,
    /* This is beside the operations. */
    ENDS = 1 << 15
};

static const uint16_t effects[UINT8_MAX + 1] = {
    [0x0a ... 0x0d] = ENDS | OPERATION_MOVE, /* stloc */
    [0x10] = ENDS | OPERATION_MOVE,          /* starg.s */
    [0x13] = ENDS | OPERATION_MOVE,          /* stloc.s */
    [0x26] = ENDS,                           /* pop */
    [IL_JMP] = ENDS | OPERATION_CALL,
    [IL_CALLI] = OPERATION_CALL | TESTS_TYPE,
    [IL_RET] = ENDS | OPERATION_MOVE,
    [0x2b] = ENDS,                                                      /* br.s */
    [0x2c ... 0x37] = ENDS | OPERATION_COMPARE,                         /* short branches */
    [0x38] = ENDS,                                                      /* br */
    [0x39 ... 0x44] = ENDS | OPERATION_COMPARE,                         /* long branches */
    [0x45] = ENDS | OPERATION_COMPARE | OPERATION_LOAD | OPERATION_ADD, /* switch */
    [0x46 ... 0x50] = OPERATION_LOAD,                                   /* ldind */
    [0x51 ... 0x57] = ENDS | STORES,                                    /* stind */
    [0x58 ... 0x59] = OPERATION_ADD,                                    /* add, sub */
    [0x5a] = MULTIPLIES,                                                /* mul */
    [0x5b ... 0x5e] = DIVIDES | OPERATION_HELPER,                       /* div, rem */
    [0x5f] = OPERATION_AND,
    [0x60] = OPERATION_OR,
    [0x61] = OPERATION_XOR,
    [0x62] = OPERATION_SHIFT | OPERATION_ADD, /* shl */
    [0x63 ... 0x64] = OPERATION_SHIFT,        /* shr */
    [0x65] = OPERATION_ADD | OPERATION_XOR,   /* neg */
    [0x66] = OPERATION_XOR,                   /* not */
    [0x67 ... 0x6e] = OPERATION_CONVERT,
    [0x70] = ENDS | STORES | OPERATION_LOAD, /* cpobj */
    [0x71] = OPERATION_LOAD,                 /* ldobj */
    [IL_LDSTR] = OPERATION_HELPER,
    [0x74 ... 0x75] = TESTS_TYPE, /* castclass, isinst */
    [0x76] = OPERATION_CONVERT,
    [0x79] = TESTS_TYPE, /* unbox */
    [IL_THROW] = ENDS | OPERATION_HELPER,
    [IL_LDFLD] = OPERATION_LOAD,
    [0x7c] = OPERATION_ADD | OPERATION_LOAD, /* ldflda, which may check for null */
    [0x7d] = ENDS | STORES,                  /* stfld */
    [0x7e ... 0x7f] = READS_STATIC,          /* ldsfld, ldsflda */
    [IL_STSFLD] = ENDS | STORES | READS_STATIC,
    [0x81] = ENDS | STORES, /* stobj */
    [0x82 ... 0x8b] = OPERATION_CONVERT | CHECKS,
    [0x8c ... 0x8d] = TESTS_TYPE,              /* box, newarr */
    [0x8e] = OPERATION_LOAD,                   /* ldlen */
    [0x8f ... 0x9a] = INDEXES,                 /* ldelema, ldelem */
    [0x9b ... 0xa2] = ENDS | INDEXES | STORES, /* stelem */
    [0xa3] = INDEXES,
    [0xa4] = ENDS | INDEXES | STORES,
    [0xa5] = TESTS_TYPE, /* unbox.any */
    [0xb3 ... 0xba] = OPERATION_CONVERT | CHECKS,
    [0xc2 ... 0xc6] = OPERATIONS_ALL, /* typed references, ckfinite */
    [0xd0] = READS_STATIC,            /* ldtoken */
    [0xd1 ... 0xd3] = OPERATION_CONVERT,
    [0xd4 ... 0xd5] = OPERATION_CONVERT | CHECKS,
    [0xd6 ... 0xd7] = OPERATION_ADD | CHECKS, /* add.ovf */
    [0xd8 ... 0xd9] = MULTIPLIES | CHECKS,    /* mul.ovf */
    [0xda ... 0xdb] = OPERATION_ADD | CHECKS, /* sub.ovf */
    [0xdc ... 0xde] = ENDS,                   /* endfinally, leave */
    [0xdf] = ENDS | STORES,                   /* stind.i */
    [0xe0] = OPERATION_CONVERT,
};

static const uint16_t effects_after_prefix[UINT8_MAX + 1] = {
    [0x01 ... 0x05] = OPERATION_COMPARE,       /* ceq, cgt, clt */
    [0x06 ... 0x07] = READS_STATIC,            /* ldftn, ldvirtftn */
    [0x0b] = ENDS | OPERATION_MOVE,            /* starg */
    [0x0e] = ENDS | OPERATION_MOVE,            /* stloc */
    [0x0f] = OPERATIONS_ALL & ~OPERATION_CALL, /* localloc */
    [0x11] = ENDS,                             /* endfilter */
    [0x15] = ENDS | STORES,                    /* initobj */
    [0x17 ... 0x18] = ENDS | OPERATIONS_ALL,   /* cpblk, initblk */
    [0x1a] = ENDS | OPERATION_HELPER,          /* rethrow */
};

static uint16_t effects_of(uint16_t opcode)
{
    return opcode > UINT8_MAX ? effects_after_prefix[opcode & UINT8_MAX] : effects[opcode];
}

static bool is_call(uint16_t opcode)
{
    return opcode == IL_CALL || opcode == IL_CALLVIRT || opcode == IL_NEWOBJ;
}

/* A call that the JIT does not list may be an intrinsic. One that it inlined leaves at most a few checks. */
static operation_set operations_of_call(const struct step *step, const inlay_table *recording)
{
    if (!step->call)
        return OPERATIONS_ALL;
    operation_set operations = step->opcode == IL_NEWOBJ     ? TESTS_TYPE
                               : step->opcode == IL_CALLVIRT ? OPERATION_LOAD
                                                             : 0;
    for (inlay_node call = step->call; call; call = next_call_at_site(recording, call))
        if (inlay_node_entry(recording, call).flags & (INLAY_FAILED | INLAY_GUARDED))
            operations |= OPERATION_CALL | OPERATION_LOAD | CHECKS;
    return operations;
}

/* ---- One body ---- */

uint32_t inlined_il_step_at(const struct inlined_il *il, uint32_t body, uint32_t offset)
{
    if (body >= il->body_count)
        return NO_STEP;
    uint32_t first = il->bodies[body].first;
    uint32_t step = (uint32_t)FIRST_ABOVE(il->steps, first + 1, il->bodies[body].end, offset, offset) - 1;
    return il->steps[step].offset == offset ? step : NO_STEP;
}

static void link_jumps(struct inlined_il *il, uint32_t body)
{
    for (uint32_t i = il->bodies[body].first; i < il->bodies[body].end; i++) {
        struct step *step = &il->steps[i];
        step->jump = step->jump == NO_STEP ? NO_STEP : inlined_il_step_at(il, body, step->jump);
        if (step->jump != NO_STEP)
            il->steps[step->jump].is_jump_target = true;
        il->has_loop |= step->jump <= i;
    }
}

static void mark_lone_arguments(struct step *steps, struct cursor bytes)
{
    uint32_t uses[UINT8_MAX + 1] = {0};
    for (int pass = 0; pass < 2; pass++) {
        struct step *step = steps;
        for (struct il_cursor at = {.il = bytes.at, .size = (uint32_t)bytes.left}; il_next(&at); step++) {
            uint8_t argument = 0;
            if (!il_uses_argument(&at, &argument))
                continue;
            uses[argument] += pass == 0;
            step->reads_lone_argument = uses[argument] == 1;
        }
    }
}

static void add_steps(struct inlined_il *il, size_t *capacity, struct cursor bytes)
{
    uint32_t number = il->body_count - 1;
    struct body *body = &il->bodies[number];
    struct il_cursor at = {.il = bytes.at, .size = (uint32_t)bytes.left};
    body->first = il->step_count;
    /* A body with no IL gets a nop, so that there is a step to stand for it. */
    while (il_next(&at) || il->step_count == body->first) {
        struct step step = {
            .body = number, .offset = at.offset, .opcode = at.opcode, .falls_through = il_falls_through(&at)};
        if (!il_branches(&at, &step.jump))
            step.jump = NO_STEP;
        il->steps = memory_grow(il->steps, il->step_count, capacity, sizeof step);
        il->steps[il->step_count++] = step;
    }
    body->end = il->step_count;
    link_jumps(il, number);
    mark_lone_arguments(&il->steps[body->first], bytes);
}

inlay_node next_call_at_site(const inlay_table *recording, inlay_node call)
{
    inlay_node next = inlay_node_next(recording, call);
    return next && inlay_node_entry(recording, next).offset == inlay_node_entry(recording, call).offset
               ? next
               : INLAY_NONE;
}

static void link_listed_calls(struct inlined_il *il, uint32_t body, const inlay_table *recording)
{
    inlay_node node = il->bodies[body].node;
    for (inlay_node call = node ? inlay_node_child(recording, node) : INLAY_NONE; call;
         call = inlay_node_next(recording, call)) {
        uint32_t step = inlined_il_step_at(il, body, inlay_node_entry(recording, call).offset);
        if (step != NO_STEP && !il->steps[step].call)
            il->steps[step].call = call;
    }
}

static inlay_node node_of_inline(const struct inlined_il *il, const struct body *body,
                                 const struct code_body *described, const inlay_table *recording)
{
    inlay_node parent = il->bodies[body->parent].node;
    inlay_node call = body->call_step != NO_STEP ? il->steps[body->call_step].call
                      : parent                   ? inlay_node_child(recording, parent)
                                                 : INLAY_NONE;
    for (; call; call = inlay_node_next(recording, call)) {
        inlay_entry entry = inlay_node_entry(recording, call);
        if (entry.offset == described->offset && entry.method.id == described->id &&
            !(entry.flags & INLAY_FAILED))
            break;
    }
    return call;
}

static struct body link_inline(struct inlined_il *il, const struct code_body *described,
                               const inlay_table *recording)
{
    uint32_t parent = described->parent < il->body_count ? described->parent : 0;
    struct body body = {
        .parent = parent,
        .depth = il->bodies[parent].depth + 1,
        .call_step = inlined_il_step_at(il, parent, described->offset),
        .call_offset = described->offset,
    };
    body.node = node_of_inline(il, &body, described, recording);
    if (body.call_step != NO_STEP) {
        body.next_inline = il->steps[body.call_step].first_inline;
        il->steps[body.call_step].first_inline = il->body_count;
    }
    return body;
}

/* ---- All of them ---- */

static void mark_imported_and_mapped(struct inlined_il *il, const struct code *code)
{
    for (uint32_t i = 0; i < il->step_count; i++) {
        struct step *step = &il->steps[i];
        step->is_dead =
            (is_call(step->opcode) && !step->call) || (step->opcode >= IL_LDFLD && step->opcode <= IL_STSFLD);
        step->field_offset = NO_FIELD;
    }
    struct cursor imported = code->imported, statements = code->statements;
    for (struct code_imported it; code_next(&imported, &it, sizeof it);) {
        uint32_t step = inlined_il_step_at(il, it.body, it.il_offset);
        if (step == NO_STEP)
            continue;
        il->steps[step].is_dead = false;
        il->steps[step].field_offset = it.field_offset;
        il->steps[step].is_of_structure = it.is_of_structure && it.field_offset != NO_FIELD;
    }
    for (struct code_statement it; code_next(&statements, &it, sizeof it);) {
        uint32_t step = inlined_il_step_at(il, it.body, it.il_offset);
        if (step != NO_STEP)
            il->steps[step].is_mapped = il->bodies[it.body].is_mapped = true;
    }
    for (uint32_t i = il->body_count; i-- > 1;)
        il->bodies[il->bodies[i].parent].is_mapped |= il->bodies[i].is_mapped;
}

static bool starts_block(const struct inlined_il *il, uint32_t index)
{
    const struct step *step = &il->steps[index];
    return index == il->bodies[step->body].first || step->is_jump_target || !step[-1].falls_through ||
           step[-1].jump != NO_STEP;
}

/* A block with a call or a field that the JIT never imported is dead, unless the map says otherwise. */
static void spread_death(struct inlined_il *il)
{
    for (uint32_t first = 0, end = 0; first < il->step_count; first = end) {
        bool is_dead = false, is_mapped = false;
        do {
            is_dead |= il->steps[end].is_dead;
            is_mapped |= il->steps[end].is_mapped;
        } while (++end < il->step_count && !starts_block(il, end));
        for (uint32_t i = first; i < end; i++)
            il->steps[i].is_dead = is_dead && !is_mapped;
    }
}

static void find_statements(struct inlined_il *il, const inlay_table *recording)
{
    for (uint32_t i = 0; i < il->step_count; i++) {
        struct step *step = &il->steps[i];
        bool starts = step->is_mapped || starts_block(il, i) || effects_of(step[-1].opcode) & ENDS;
        step->statement = starts ? i : step[-1].statement;
        if (step->is_dead)
            continue;
        step->operations = is_call(step->opcode) ? operations_of_call(step, recording)
                                                 : effects_of(step->opcode) & OPERATIONS_ALL;
        il->bodies[step->body].return_count += step->opcode == IL_RET;
    }
}

static void number_steps(struct inlined_il *il)
{
    uint32_t *sizes = memory_zeroed(il->body_count, sizeof *sizes);
    uint32_t *starts = memory_zeroed(il->body_count, sizeof *starts);
    for (uint32_t i = il->body_count; i-- > 1;) {
        sizes[i] += il->bodies[i].end - il->bodies[i].first;
        sizes[il->bodies[i].parent] += sizes[i];
    }
    for (uint32_t i = 0; i < il->step_count; i++) {
        struct step *step = &il->steps[i];
        step->order = starts[step->body]++;
        for (uint32_t body = step->first_inline; body; body = il->bodies[body].next_inline) {
            starts[body] = starts[step->body];
            starts[step->body] += sizes[body];
        }
    }
    free(starts);
    free(sizes);
}

struct inlined_il inlined_il_read(const struct code *code, const inlay_table *recording)
{
    struct inlined_il il = {.bodies = memory_zeroed(code->record.body_count, sizeof *il.bodies)};
    size_t capacity = 0;
    struct cursor bodies = code->bodies, bytes = code->il;
    for (struct code_body described; code_next(&bodies, &described, sizeof described);) {
        struct body root = {.node = code->root, .call_step = NO_STEP};
        il.bodies[il.body_count] = il.body_count ? link_inline(&il, &described, recording) : root;
        il.body_count++;
        add_steps(&il, &capacity, cursor_take(&bytes, described.il_size));
        link_listed_calls(&il, il.body_count - 1, recording);
    }
    mark_imported_and_mapped(&il, code);
    spread_death(&il);
    find_statements(&il, recording);
    number_steps(&il);
    return il;
}

void inlined_il_free(struct inlined_il *il)
{
    free(il->steps);
    free(il->bodies);
}

uint32_t inlined_il_common_body(const struct inlined_il *il, uint32_t first, uint32_t second)
{
    while (first != second) {
        uint32_t *deeper = il->bodies[first].depth > il->bodies[second].depth ? &first : &second;
        *deeper = il->bodies[*deeper].parent;
    }
    return first;
}
