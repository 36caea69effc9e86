#include "hosts/dotnet/sampling/compiled_code.h"

#include "base/keyed.h"
#include "base/memory.h"

static uint32_t instruction_starting_at(const struct compiled_code *self, uint64_t offset)
{
    if (offset >= self->code->record.size)
        return NO_INSTRUCTION;
    uint32_t index = instruction_at(&self->instructions, (uint32_t)offset);
    return self->instructions.items[index].offset == offset ? index : NO_INSTRUCTION;
}

static void link_jumps(struct compiled_code *self)
{
    for (uint32_t i = 0; i < self->instructions.count; i++)
        self->links[i].jump = self->links[i].first_jump = NO_INSTRUCTION;
    for (uint32_t i = 0; i < self->instructions.count; i++) {
        const struct machine_instruction *it = &self->instructions.items[i];
        uint32_t target = instruction_starting_at(self, it->target - self->code->record.address);
        if (target == NO_INSTRUCTION || !it->target)
            continue;
        if (it->flow == FLOW_CALL) {
            self->links[i].callee_kind = target ? CALLEE_FUNCLET : CALLEE_UNKNOWN;
        } else {
            self->links[i].jump = target;
            self->links[i].next_jump = self->links[target].first_jump;
            self->links[target].first_jump = i;
        }
    }
}

/* Of several statements at one offset, all but the last have no code. */
static void link_statements(struct compiled_code *self)
{
    struct cursor statements = self->code->statements;
    for (struct code_statement it; code_next(&statements, &it, sizeof it);) {
        if (it.code_offset >= self->code->record.size)
            continue;
        struct instruction_links *links = &self->links[instruction_at(&self->instructions, it.code_offset)];
        links->is_mapped = true;
        links->statement = inlined_il_step_at(&self->il, it.body, it.il_offset);
    }
}

static void link_entries(struct compiled_code *self)
{
    self->links[0].is_entry = true;
    struct cursor funclets = self->code->funclets;
    for (uint32_t offset; code_next(&funclets, &offset, sizeof offset);) {
        uint32_t index = instruction_starting_at(self, offset);
        if (index == NO_INSTRUCTION)
            continue;
        self->links[index].is_entry = true;
        self->first_funclet = offset < self->first_funclet ? offset : self->first_funclet;
    }
}

static void set_callee(struct compiled_code *self, uint32_t instruction, const struct code_callee *target)
{
    enum flow flow = self->instructions.items[instruction].flow;
    if (flow != FLOW_CALL && flow != FLOW_JUMP)
        return;
    self->links[instruction].callee_kind = target->kind == TARGET_HELPER ? CALLEE_HELPER : CALLEE_METHOD;
    self->links[instruction].callee = target->id;
}

static void link_callees(struct compiled_code *self)
{
    uint32_t count = 0;
    struct code_callee *targets = memory_zeroed(self->code->record.target_count, sizeof *targets);
    struct keyed *by_address = memory_zeroed(self->code->record.target_count, sizeof *by_address);
    struct cursor listed = self->code->targets;
    for (struct code_callee it; code_next(&listed, &it, sizeof it);) {
        if (it.relocation < self->code->record.size) {
            set_callee(self, instruction_at(&self->instructions, it.relocation), &it);
        } else {
            by_address[count] = (struct keyed){it.address, count};
            targets[count++] = it;
        }
    }
    keyed_sort(by_address, count);
    for (uint32_t i = 0; i < self->instructions.count; i++) {
        uint64_t address = self->instructions.items[i].target;
        size_t found = address ? keyed_find(by_address, count, address) : count;
        if (found < count && by_address[found].key == address)
            set_callee(self, i, &targets[by_address[found].index]);
    }
    free(by_address);
    free(targets);
}

struct compiled_code compiled_code_read(const struct code *code, const inlay_table *recording)
{
    struct compiled_code self = {
        .code = code,
        .il = inlined_il_read(code, recording),
        .instructions = machine_code_decode(code->bytes.at, code->record.size, code->record.address),
        .first_funclet = code->record.size,
    };
    self.links = memory_zeroed(self.instructions.count, sizeof *self.links);
    link_jumps(&self);
    link_statements(&self);
    link_entries(&self);
    link_callees(&self);
    return self;
}

void compiled_code_free(struct compiled_code *compiled)
{
    inlined_il_free(&compiled->il);
    free(compiled->instructions.items);
    free(compiled->links);
}

bool compiled_code_falls_into(const struct compiled_code *compiled, uint32_t instruction)
{
    if (compiled->links[instruction].is_entry)
        return false;
    enum flow flow = compiled->instructions.items[instruction - 1].flow;
    return flow != FLOW_JUMP && flow != FLOW_END;
}

bool compiled_code_is_call(const struct compiled_code *compiled, uint32_t instruction)
{
    const struct machine_instruction *it = &compiled->instructions.items[instruction];
    const struct instruction_links *links = &compiled->links[instruction];
    if (it->flow != FLOW_JUMP || links->jump != NO_INSTRUCTION)
        return it->flow == FLOW_CALL;
    /* The other jump that has no known target is that of a switch. */
    return links->callee_kind != CALLEE_UNKNOWN || it->call_form != CALL_IS_PLAIN ||
           (instruction && it[-1].is_of_frame);
}
