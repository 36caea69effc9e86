#include "hosts/dotnet/sampling/origins.h"

#include "base/keyed.h"
#include "coreclr/il.h"
#include "hosts/dotnet/sampling/helpers.h"
#include "hosts/dotnet/sampling/memory_access.h"

static void note_true_divisions(struct origin_finder *self, struct compiled_code *compiled)
{
    for (uint32_t i = 0; i < compiled->instructions.count; i++) {
        if (compiled->instructions.items[i].operations != OPERATION_DIVIDE)
            continue;
        origin_of_instruction(self, i);
        struct step *step = &compiled->il.steps[self->steps.items[0]];
        if (self->steps.count == 1 && step->operations & OPERATION_DIVIDE &&
            step->operations != OPERATIONS_ALL)
            step->operations = OPERATION_DIVIDE;
    }
}

struct origin_finder origin_finder_make(struct compiled_code *compiled, const inlay_table *recording,
                                        const struct code_map *map)
{
    uint32_t steps = compiled->il.step_count, instructions = compiled->instructions.count;
    struct origin_finder finder = {
        .compiled = compiled,
        .recording = recording,
        .map = map,
        .steps = index_set_make(steps),
        .reach = statement_reach_make(&compiled->il),
        .reached_range = NO_INSTRUCTION,
        .ranges = index_set_make(instructions),
        .walked = index_set_make(instructions),
        .following = index_set_make(steps),
        .candidates = index_set_make(steps),
        .passed = index_set_make(steps),
    };
    note_true_divisions(&finder, compiled);
    return finder;
}

void origin_finder_free(struct origin_finder *finder)
{
    index_set_free(&finder->steps);
    statement_reach_free(&finder->reach);
    index_set_free(&finder->ranges);
    index_set_free(&finder->walked);
    index_set_free(&finder->following);
    index_set_free(&finder->candidates);
    index_set_free(&finder->passed);
}

/* ---- Ranges ---- */

/*
 * A range goes on along the flow of control, since the block that lies next may have nothing to do with it.
 * Finds the starts of those that lead to an instruction. A start may also be an entry, or the target of a
 * switch.
 */
static void find_ranges(struct origin_finder *self, uint32_t instruction)
{
    const struct instruction_links *links = self->compiled->links;
    index_set_clear(&self->ranges);
    index_set_clear(&self->walked);
    index_set_add(&self->walked, instruction);
    for (uint32_t i = 0; i < self->walked.count; i++) {
        uint32_t at = self->walked.items[i];
        bool is_fallen_into = compiled_code_falls_into(self->compiled, at);
        if (links[at].is_mapped || links[at].is_entry ||
            (!is_fallen_into && links[at].first_jump == NO_INSTRUCTION)) {
            index_set_add(&self->ranges, at);
            continue;
        }
        if (is_fallen_into)
            index_set_add(&self->walked, at - 1);
        for (uint32_t jump = links[at].first_jump; jump != NO_INSTRUCTION; jump = links[jump].next_jump)
            index_set_add(&self->walked, jump);
    }
}

static void find_following(struct origin_finder *self, uint32_t range)
{
    const struct compiled_code *compiled = self->compiled;
    index_set_clear(&self->following);
    index_set_clear(&self->walked);
    index_set_add(&self->walked, range);
    for (uint32_t i = 0; i < self->walked.count; i++) {
        uint32_t at = self->walked.items[i];
        const struct instruction_links *links = &compiled->links[at];
        if (i && links->is_mapped) {
            if (links->statement != NO_STEP)
                index_set_add(&self->following, links->statement);
            continue;
        }
        if (at + 1 < compiled->instructions.count && compiled_code_falls_into(compiled, at + 1))
            index_set_add(&self->walked, at + 1);
        if (links->jump != NO_INSTRUCTION)
            index_set_add(&self->walked, links->jump);
    }
}

/* The first step of a range's statement, or NO_STEP if the map does not say. */
static uint32_t statement_of(const struct origin_finder *self, uint32_t range)
{
    const struct instruction_links *links = &self->compiled->links[range];
    return links->is_mapped ? links->statement : range == 0 ? 0 : NO_STEP;
}

static void select_everywhere(struct origin_finder *self, operation_set operations)
{
    const struct inlined_il *il = &self->compiled->il;
    for (uint32_t i = 0; i < il->step_count; i++)
        if (il->steps[i].operations & operations)
            index_set_add(&self->candidates, i);
}

/* Sets `candidates` to the steps within reach of `ranges` that may have one of these operations. */
static void select_candidates(struct origin_finder *self, operation_set operations)
{
    index_set_clear(&self->candidates);
    for (uint32_t i = 0; i < self->ranges.count; i++) {
        uint32_t range = self->ranges.items[i], statement = statement_of(self, range);
        if (statement == NO_STEP) {
            select_everywhere(self, operations);
            continue;
        }
        if (range != self->reached_range) {
            find_following(self, range);
            statement_reach_find(&self->reach, statement, &self->following);
            self->reached_range = range;
        }
        statement_reach_select(&self->reach, operations, &self->candidates);
    }
}

typedef bool step_test(const struct origin_finder *self, const struct step *step, uint32_t instruction);

/* Keeps the candidates that pass a test, unless none does. Returns whether any did. */
static bool narrow(struct origin_finder *self, step_test *test, uint32_t instruction)
{
    const struct index_set *all = &self->candidates;
    index_set_clear(&self->passed);
    for (uint32_t i = 0; i < all->count; i++)
        if (test(self, &self->compiled->il.steps[all->items[i]], instruction))
            index_set_add(&self->passed, all->items[i]);
    if (self->passed.count == 0)
        return false;
    struct index_set passed = self->passed;
    self->passed = self->candidates;
    self->candidates = passed;
    return true;
}

/* ---- Calls ---- */

static bool lists_callee(const struct origin_finder *self, const struct step *step, uint32_t instruction)
{
    uint64_t id = self->compiled->links[instruction].callee;
    for (inlay_node call = step->call; call; call = next_call_at_site(self->recording, call)) {
        inlay_entry entry = inlay_node_entry(self->recording, call);
        if (entry.flags & INLAY_FAILED && entry.method.id == id)
            return true;
    }
    return false;
}

/* Whether the code calls the step's callee directly, and the step can make no other call. */
static bool is_direct(const struct origin_finder *self, const struct step *step)
{
    if (!step->call)
        return false;
    inlay_entry entry = inlay_node_entry(self->recording, step->call);
    struct cursor targets = self->compiled->code->targets;
    for (struct code_callee it; !(entry.flags & INLAY_GUARDED) && code_next(&targets, &it, sizeof it);)
        if (it.kind == TARGET_METHOD && it.id == entry.method.id)
            return true;
    return false;
}

static bool has_other_callee(const struct origin_finder *self, const struct step *step, uint32_t instruction)
{
    (void)instruction;
    return !is_direct(self, step);
}

static bool needs_helper(const struct origin_finder *self, const struct step *step, uint32_t instruction)
{
    uint64_t number = self->compiled->links[instruction].callee;
    const char *helper = number < MAX_HELPER_NUMBERS ? self->map->helpers[number] : NULL;
    return helper && helper_serves_step(helper, step);
}

static bool is_listed_or_indirect(const struct origin_finder *self, const struct step *step,
                                  uint32_t instruction)
{
    (void)self, (void)instruction;
    return step->call || step->opcode == IL_CALLI;
}

static bool continues_block(const struct compiled_code *compiled, uint32_t instruction)
{
    const struct instruction_links *links = &compiled->links[instruction];
    return !links->is_mapped && links->first_jump == NO_INSTRUCTION &&
           compiled_code_falls_into(compiled, instruction) &&
           compiled->instructions.items[instruction - 1].flow != FLOW_BRANCH;
}

/* Calls are made in the order of the IL. So if a block has one for each candidate, its place tells which. */
static void narrow_by_order(struct origin_finder *self, uint32_t instruction)
{
    const struct compiled_code *compiled = self->compiled;
    const struct instruction_links *own = &compiled->links[instruction];
    uint32_t at = instruction, count = 0, place = 0;
    while (continues_block(compiled, at))
        at--;
    do {
        if (at == instruction)
            place = count;
        count += compiled_code_is_call(compiled, at) && compiled->links[at].callee_kind == own->callee_kind &&
                 compiled->links[at].callee == own->callee;
    } while (++at < compiled->instructions.count && continues_block(compiled, at));
    if (count != self->candidates.count)
        return;
    struct keyed *order = memory_zeroed(count, sizeof *order);
    for (uint32_t i = 0; i < count; i++)
        order[i] =
            (struct keyed){compiled->il.steps[self->candidates.items[i]].order, self->candidates.items[i]};
    keyed_sort(order, count);
    index_set_clear(&self->candidates);
    index_set_add(&self->candidates, order[place].index);
    free(order);
}

static bool select_listed_call(struct origin_finder *self, uint32_t instruction)
{
    select_candidates(self, OPERATION_CALL);
    if (narrow(self, lists_callee, instruction))
        return true;
    select_everywhere(self, OPERATION_CALL);
    return narrow(self, lists_callee, instruction);
}

static void select_call(struct origin_finder *self, uint32_t instruction)
{
    const struct instruction_links *links = &self->compiled->links[instruction];
    if (links->callee_kind == CALLEE_HELPER || links->callee_kind == CALLEE_FUNCLET) {
        select_candidates(self, OPERATION_HELPER);
        if (!narrow(self, needs_helper, instruction))
            narrow(self, has_other_callee, instruction);
        return;
    }
    if (links->callee_kind != CALLEE_METHOD || !select_listed_call(self, instruction)) {
        select_candidates(self, OPERATION_CALL);
        narrow(self, has_other_callee, instruction);
    }
    if (self->candidates.count > 1)
        narrow_by_order(self, instruction);
    /* The JIT lists every call by a table, a dispatch stub or a delegate. */
    if (self->compiled->instructions.items[instruction].call_form != CALL_IS_PLAIN)
        narrow(self, is_listed_or_indirect, instruction);
}

/* ---- Any instruction ---- */

static void add_candidates(struct origin_finder *self)
{
    for (uint32_t i = 0; i < self->candidates.count; i++)
        index_set_add(&self->steps, self->candidates.items[i]);
}

static bool fits_access(const struct origin_finder *self, const struct step *step, uint32_t instruction)
{
    return access_fits_step(&self->compiled->instructions.items[instruction], &self->compiled->il, step,
                            &self->candidates);
}

/* Returns false if the instruction's operation is no evidence. */
static bool add_by_operation(struct origin_finder *self, uint32_t instruction)
{
    operation_set operations = self->compiled->instructions.items[instruction].operations;
    bool is_call = compiled_code_is_call(self->compiled, instruction);
    if (!operations && !is_call)
        return false;
    find_ranges(self, instruction);
    if (is_call)
        select_call(self, instruction);
    else
        select_candidates(self, operations);
    if (self->compiled->instructions.items[instruction].addressing != ADDRESS_UNKNOWN)
        narrow(self, fits_access, instruction);
    /* The JIT makes up none of these, so it has moved this one, as out of a loop. */
    if (!self->candidates.count && operations & (OPERATION_DIVIDE | OPERATION_MULTIPLY | OPERATION_CONVERT))
        select_everywhere(self, operations);
    if (!self->candidates.count)
        select_candidates(self, OPERATIONS_ALL);
    add_candidates(self);
    return self->candidates.count > 0;
}

/* A move fetches an operand of the next instruction that does something, or keeps the result of the last. */
static bool add_by_neighbours(struct origin_finder *self, uint32_t instruction)
{
    const struct compiled_code *compiled = self->compiled;
    bool is_found = false;
    for (uint32_t at = instruction + 1;
         !is_found && at < compiled->instructions.count && continues_block(compiled, at); at++)
        is_found = add_by_operation(self, at);
    for (uint32_t at = instruction; continues_block(compiled, at); at--)
        if (add_by_operation(self, at - 1))
            return true;
    return is_found;
}

static void add_statements(struct origin_finder *self, uint32_t instruction)
{
    find_ranges(self, instruction);
    for (uint32_t i = 0; i < self->ranges.count; i++) {
        uint32_t statement = statement_of(self, self->ranges.items[i]);
        if (statement != NO_STEP)
            index_set_add(&self->steps, statement);
    }
    select_candidates(self, OPERATION_MOVE);
    add_candidates(self);
}

static bool is_in_prolog(const struct compiled_code *compiled, uint32_t instruction)
{
    for (; !compiled->links[instruction].is_entry; instruction--)
        if (!continues_block(compiled, instruction))
            return false;
    return !compiled->links[instruction].is_mapped;
}

static void add_origin(struct origin_finder *self, uint32_t instruction)
{
    const struct compiled_code *compiled = self->compiled;
    const struct machine_instruction *it = &compiled->instructions.items[instruction];
    bool is_prolog =
        is_in_prolog(compiled, instruction) && (!it->operations || it->operations == OPERATION_STORE);
    if (is_prolog || it->is_of_frame)
        index_set_add(&self->steps, is_prolog ? 0 : compiled->il.bodies[0].end - 1);
    else if (!add_by_operation(self, instruction) && !add_by_neighbours(self, instruction))
        add_statements(self, instruction);
    if (!self->steps.count)
        index_set_add(&self->steps, 0);
}

void origin_of_instruction(struct origin_finder *finder, uint32_t instruction)
{
    index_set_clear(&finder->steps);
    add_origin(finder, instruction);
}

void origin_of_sample(struct origin_finder *finder, uint32_t instruction)
{
    const struct instruction_links *links = finder->compiled->links;
    const struct machine_instruction *it = &finder->compiled->instructions.items[instruction];
    index_set_clear(&finder->steps);
    /* Some processors fuse a division with the move that prepares it, and are interrupted between the two. */
    if (it->operations == OPERATION_DIVIDE && continues_block(finder->compiled, instruction) &&
        !it[-1].operations) {
        add_origin(finder, instruction);
        return;
    }
    for (uint32_t jump = links[instruction].first_jump; jump != NO_INSTRUCTION; jump = links[jump].next_jump)
        add_origin(finder, jump);
    if (compiled_code_falls_into(finder->compiled, instruction))
        add_origin(finder, instruction - 1);
    if (!finder->steps.count)
        add_origin(finder, instruction);
}
