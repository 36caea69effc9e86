#include "hosts/dotnet/sampling/statement_reach.h"

#include "coreclr/il.h"

struct statement_reach statement_reach_make(const struct inlined_il *il)
{
    return (struct statement_reach){il, index_set_make(il->step_count), index_set_make(il->step_count)};
}

void statement_reach_free(struct statement_reach *reach)
{
    index_set_free(&reach->steps);
    index_set_free(&reach->arguments);
}

static bool is_in_mapped_statement(const struct inlined_il *il, uint32_t step)
{
    return il->steps[il->steps[step].statement].is_mapped;
}

/* ---- What follows ---- */

static void go_to(struct statement_reach *reach, uint32_t step)
{
    if (step != NO_STEP && !reach->il->steps[step].is_mapped && !reach->il->steps[step].is_dead)
        index_set_add(&reach->steps, step);
}

static uint32_t step_after(const struct inlined_il *il, uint32_t step)
{
    return step != NO_STEP && step + 1 < il->bodies[il->steps[step].body].end ? step + 1 : NO_STEP;
}

/* The rest of the caller's statement comes directly after an inline, unless the map goes back to the caller.
 */
static void leave_inline(struct statement_reach *reach, uint32_t body, const struct index_set *following)
{
    const struct inlined_il *il = reach->il;
    uint32_t call = il->bodies[body].call_step;
    if (call != NO_STEP && !following->holds[il->steps[call].statement])
        go_to(reach, step_after(il, call));
}

static void look_ahead(struct statement_reach *reach, uint32_t statement, const struct index_set *following)
{
    const struct inlined_il *il = reach->il;
    index_set_add(&reach->steps, statement);
    for (uint32_t i = 0; i < reach->steps.count; i++) {
        uint32_t index = reach->steps.items[i];
        const struct step *step = &il->steps[index];
        for (uint32_t body = step->first_inline; body; body = il->bodies[body].next_inline)
            go_to(reach, il->bodies[body].first);
        bool is_bypassed = !step->first_inline || step->operations & OPERATION_CALL;
        if (step->falls_through && (is_bypassed || step->statement == statement))
            go_to(reach, step_after(il, index));
        go_to(reach, step->jump);
        if (step->opcode == IL_RET)
            leave_inline(reach, step->body, following);
    }
}

/* ---- What may have been moved ---- */

/* An inline that returns in several places stores its result in each, with an entry in the map. */
static void add_results(const struct inlined_il *il, const struct step *call, struct index_set *steps)
{
    for (uint32_t number = call->first_inline; number; number = il->bodies[number].next_inline) {
        const struct body *body = &il->bodies[number];
        for (uint32_t i = body->first; i < body->end; i++)
            if (il->steps[i].opcode == IL_RET && !il->steps[i].is_dead &&
                (body->return_count == 1 || !is_in_mapped_statement(il, i)))
                index_set_add(steps, i);
    }
}

/* The step before a call computes its last argument. */
static void add_arguments(const struct inlined_il *il, uint32_t body, struct index_set *steps)
{
    uint32_t call = il->bodies[body].call_step;
    if (call != NO_STEP && il->steps[call].statement != call)
        index_set_add(steps, call - 1);
}

/* Only a store to a local is moved into the next statement, and only within a block. */
static bool takes_from_step_before(const struct inlined_il *il, uint32_t index)
{
    const struct step *step = &il->steps[index];
    return step->statement != index ||
           (!step->is_jump_target && step[-1].falls_through && step[-1].operations == OPERATION_MOVE &&
            !is_in_mapped_statement(il, index - 1));
}

static void look_before_step(struct statement_reach *reach, uint32_t index, struct index_set *steps)
{
    const struct inlined_il *il = reach->il;
    const struct step *step = &il->steps[index];
    if (step->reads_lone_argument)
        add_arguments(il, step->body, &reach->arguments);
    if (index == il->bodies[step->body].first) {
        if (!step->is_jump_target)
            add_arguments(il, step->body, steps);
        return;
    }
    const struct step *before = step - 1;
    if (!step->is_mapped)
        add_results(il, before, steps);
    /* Whatever has an effect is done before the statements of an inline. */
    bool crosses_inline = before->first_inline && il->bodies[before->first_inline].is_mapped;
    if (takes_from_step_before(il, index))
        index_set_add(crosses_inline ? &reach->arguments : steps, index - 1);
}

static void look_behind(struct statement_reach *reach, struct index_set *steps)
{
    for (uint32_t i = 0; i < steps->count; i++)
        look_before_step(reach, steps->items[i], steps);
}

void statement_reach_find(struct statement_reach *reach, uint32_t statement,
                          const struct index_set *following)
{
    index_set_clear(&reach->steps);
    index_set_clear(&reach->arguments);
    look_ahead(reach, statement, following);
    look_behind(reach, &reach->steps);
    look_behind(reach, &reach->arguments);
}

void statement_reach_select(const struct statement_reach *reach, operation_set operations,
                            struct index_set *steps)
{
    for (uint32_t i = 0; i < reach->steps.count; i++)
        if (reach->il->steps[reach->steps.items[i]].operations & operations)
            index_set_add(steps, reach->steps.items[i]);
    /* An argument that calls or reads memory is evaluated before the inline. */
    for (uint32_t i = 0; i < reach->arguments.count; i++) {
        operation_set own = reach->il->steps[reach->arguments.items[i]].operations;
        bool only_computes = own == OPERATIONS_ALL || !(own & (OPERATION_CALL | OPERATION_STORE));
        if (only_computes && own & operations & (OPERATIONS_OF_ARITHMETIC | OPERATION_INTRINSIC))
            index_set_add(steps, reach->arguments.items[i]);
    }
}
