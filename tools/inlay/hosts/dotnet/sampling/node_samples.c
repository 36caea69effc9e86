#include "hosts/dotnet/sampling/node_samples.h"

#include "base/keyed.h"
#include "hosts/dotnet/sampling/other_frames.h"
#include "hosts/dotnet/sampling/sampled_calls.h"
#include "model/compilations.h"
#include "model/facts.h"

/*
 * A call's own cost shows as samples within these many bytes of its return address or its callee's start. A
 * callee is long-running if it has LONG_RUNNING_RATIO times as many samples as that. Few samples prove
 * little, so BENEFIT_OF_DOUBT more are assumed to have been missed.
 */
enum { NEAR_RETURN = 96, NEAR_ENTRY = 2, LONG_RUNNING_RATIO = 8, BENEFIT_OF_DOUBT = 2 };

enum { NANOSECONDS_PER_MICROSECOND = 1000 };

/* In samples. attributes.h says what each means. */
struct node_time {
    double samples, own, shared, total, in_stubs, in_helpers, returning;
    /* The last stack that each was added for, since recursion must not count a sample twice. */
    uint32_t total_stack, shared_stack, helper_stack;
    /* Of a call: the part of `samples` that may be in loops of its callee, and where the call is. */
    double in_loops;
    const struct sampled_code *code;
    uint32_t instruction;
};

struct node_samples node_samples_begin(struct sampled_codes *codes, double nanoseconds_per_sample)
{
    return (struct node_samples){
        .codes = codes,
        .nanoseconds_per_sample = nanoseconds_per_sample,
        .nodes = memory_zeroed(inlay_table_sizes(codes->recording).nodes, sizeof(struct node_time)),
    };
}

static bool is_first_in_stack(const struct node_samples *self, uint32_t *last_stack)
{
    bool is_first = *last_stack != self->stack_number;
    *last_stack = self->stack_number;
    return is_first;
}

/* ---- Roots and inlines. What the recording lacks goes to node 0, which is not stated. ---- */

static void add_total(struct node_samples *self, inlay_node node, double weight)
{
    if (is_first_in_stack(self, &self->nodes[node].total_stack))
        self->nodes[node].total += weight;
}

static void add_totals(struct node_samples *self, const struct inlined_il *il, uint32_t body, double weight)
{
    for (; body; body = il->bodies[body].parent)
        add_total(self, il->bodies[body].node, weight);
    add_total(self, il->bodies[0].node, weight);
}

static void add_innermost(struct node_samples *self, const struct stack_frame *frame, bool is_in_kernel,
                          double weight)
{
    const struct inlined_il *il = &frame->code->compiled.il;
    if (is_in_kernel) {
        add_totals(self, il, place_of_instruction(self->codes, frame->code, frame->instruction)->body,
                   weight);
        return;
    }
    const struct place *place = place_of_sample(self->codes, frame->code, frame->instruction);
    add_totals(self, il, place->body, weight);
    self->nodes[il->bodies[0].node].samples += weight;
    self->nodes[listed_call_before(self->codes, frame)].returning += weight;
    if (!place->is_shared)
        self->nodes[il->bodies[place->body].node].own += weight;
    for (uint32_t i = 0; place->is_shared && i < place->step_count; i++) {
        struct node_time *candidate = &self->nodes[il->bodies[il->steps[place->steps[i]].body].node];
        if (is_first_in_stack(self, &candidate->shared_stack))
            candidate->shared += weight;
    }
}

/* ---- Calls ---- */

static void add_unlisted(struct node_samples *self, const struct stack_frame *caller, const char *callee,
                         double weight)
{
    const struct inlined_il *il = &caller->code->compiled.il;
    const struct place *place = place_of_instruction(self->codes, caller->code, caller->instruction);
    const struct step *step = &il->steps[place->steps[0]];
    struct unlisted_call call = {
        .holder = il->bodies[place->body].node,
        .offset = il->steps[step->statement].offset,
        .line = place->frames[il->bodies[place->body].depth].line,
        .callee = callee,
        .samples = weight,
    };
    for (uint32_t body = step->body; body != place->body; body = il->bodies[body].parent)
        call.offset = il->bodies[body].call_offset;
    if (call.holder && compilation_is_optimised(self->codes->recording, il->bodies[0].node))
        unlisted_calls_add(&self->unlisted, call);
}

static void add_helper(struct node_samples *self, const struct stack_frame *caller, const char *helper,
                       double weight)
{
    const struct place *place = place_of_instruction(self->codes, caller->code, caller->instruction);
    struct node_time *holder = &self->nodes[caller->code->compiled.il.bodies[place->body].node];
    if (!is_first_in_stack(self, &holder->helper_stack))
        return;
    holder->in_helpers += weight;
    add_unlisted(self, caller, helper, weight);
}

static void add_to_call(struct node_samples *self, inlay_node call, const struct stack_frame *caller,
                        double weight)
{
    struct node_time *time = &self->nodes[call];
    time->samples += weight;
    time->code = caller->code;
    time->instruction = caller->instruction;
}

/* A guarded call's own samples are those of its guess, so the stubs of the call that remains are not among
 * them. */
static void add_stub(struct node_samples *self, inlay_node call, const struct stack_frame *caller,
                     double weight)
{
    if (!call) {
        add_unlisted(self, caller, "call stub", weight);
        return;
    }
    self->nodes[call].in_stubs += weight;
    if (!(inlay_node_entry(self->codes->recording, call).flags & INLAY_GUARDED) ||
        frame_call(caller)->callee_kind == CALLEE_METHOD)
        add_to_call(self, call, caller, weight);
}

static bool may_be_in_loop(const struct stack_frame *frame)
{
    const struct compiled_code *compiled = frame->code ? &frame->code->compiled : NULL;
    return compiled && compiled->il.has_loop &&
           compiled->instructions.items[frame->instruction].offset >= NEAR_ENTRY;
}

/* A guarded call keeps the samples of other targets apart, since they say nothing of its own callee. */
static void add_callee(struct node_samples *self, inlay_node call, const struct stack_frame *caller,
                       double weight)
{
    const inlay_table *table = self->codes->recording;
    const struct stack_frame *callee = caller + 1;
    const char *name = frame_name(callee, self->codes);
    inlay_node root = caller->code->compiled.code->root;
    if (!call && fits_several_listed_calls(self->codes, caller, callee))
        return;
    if (!call) {
        add_unlisted(self, caller, name, weight);
        if (compilation_is_optimised(table, root))
            sampled_targets_add(&self->targets, root, name, weight);
        return;
    }
    uint32_t flags = inlay_node_entry(table, call).flags;
    bool is_own_callee = flags & INLAY_FAILED && call_names_frame(self->codes, call, callee);
    if (!is_own_callee)
        sampled_targets_add(&self->targets, call, name, weight);
    if (!is_own_callee && flags & INLAY_GUARDED)
        return;
    add_to_call(self, call, caller, weight);
    self->nodes[call].in_loops += may_be_in_loop(callee) ? weight : 0;
}

static void add_caller(struct node_samples *self, const struct stack_frame *caller, bool calls_innermost,
                       double weight)
{
    const struct place *place = place_of_instruction(self->codes, caller->code, caller->instruction);
    add_totals(self, &caller->code->compiled.il, place->body, weight);
    const char *helper = helper_called_by(caller, self->codes->map);
    if (helper && !self->is_in_handler)
        add_helper(self, caller, helper, weight);
    if (helper)
        return;
    const struct stack_frame *callee = caller + 1;
    inlay_node call = listed_call_of(self->codes, caller, callee);
    uint32_t flags = call ? inlay_node_entry(self->codes->recording, call).flags : 0;
    if (flags & INLAY_FAILED &&
        (!(flags & INLAY_GUARDED) || frame_call(caller)->callee_kind == CALLEE_METHOD))
        add_total(self, call, weight);
    if (calls_innermost && callee->kind == CODE_STUB)
        add_stub(self, call, caller, weight);
    else if (calls_innermost && callee->kind <= CODE_PRECOMPILED)
        add_callee(self, call, caller, weight);
}

static bool is_in_funclet(const struct stack_frame *frame)
{
    const struct compiled_code *compiled = frame->code ? &frame->code->compiled : NULL;
    return compiled && compiled->instructions.items[frame->instruction].offset >= compiled->first_funclet;
}

void node_samples_add(struct node_samples *samples, const struct stack *stack)
{
    double weight = (double)stack->raw->nanoseconds / samples->nanoseconds_per_sample;
    samples->stack_number++;
    samples->is_in_handler = false;
    /* The innermost helper is the one that a recursive method is charged with. */
    for (size_t i = stack->count; i-- > 0;) {
        const struct stack_frame *frame = &stack->frames[i];
        if (frame->kind == CODE_COMPILED && i + 1 == stack->count)
            add_innermost(samples, frame, stack->raw->is_in_kernel, weight);
        else if (frame->kind == CODE_COMPILED)
            add_caller(samples, frame, i + 2 == stack->count && !stack->raw->is_in_kernel, weight);
        samples->is_in_handler |= is_in_funclet(frame);
    }
}

/* ---- Long-running callees ---- */

/* At most how many samples were spent on making a call. */
static double cost_of_call(const struct node_samples *self, const struct node_time *call)
{
    const struct machine_code *all = &call->code->compiled.instructions;
    uint32_t offset = all->items[call->instruction].offset;
    uint64_t nearby = 0;
    for (uint32_t i = instruction_at(all, offset > NEAR_RETURN ? offset - NEAR_RETURN : 0);
         i < all->count && all->items[i].offset < offset + NEAR_RETURN; i++)
        nearby += call->code->instructions[i].hits.nanoseconds;
    return call->samples - call->in_loops +
           (call->in_loops > 0 ? (double)nearby / self->nanoseconds_per_sample : 0);
}

/* `calls` are those of one callee. They are judged together, because each may have few samples. */
static bool is_long_running(const struct node_samples *self, const struct keyed *calls, size_t count)
{
    double samples = 0, cost = BENEFIT_OF_DOUBT;
    for (size_t i = 0; i < count; i++) {
        samples += self->nodes[calls[i].index].samples;
        cost += cost_of_call(self, &self->nodes[calls[i].index]);
    }
    return cost <= samples / LONG_RUNNING_RATIO;
}

static void mark_long_running(const struct node_samples *self, size_t node_count,
                              struct annotations *annotations)
{
    struct keyed *calls = memory_zeroed(node_count, sizeof *calls);
    size_t count = 0;
    for (inlay_node node = 0; node < node_count; node++)
        if (self->nodes[node].code)
            calls[count++] = (struct keyed){inlay_node_entry(self->codes->recording, node).method.id, node};
    keyed_sort(calls, count);
    for (size_t start = 0, run = 0; start < count; start += run) {
        run = keyed_run(calls + start, count - start);
        bool is_long = is_long_running(self, calls + start, run);
        for (size_t i = start; is_long && i < start + run; i++)
            fact_set_flag(annotations, calls[i].index, FACT_LONG_RUNNING);
    }
    free(calls);
}

/* ---- Facts ---- */

static void annotate_node(const struct node_time *time, inlay_node node, struct annotations *annotations)
{
    fact_set_samples(annotations, node, FACT_SAMPLES, time->samples);
    fact_set_samples(annotations, node, FACT_OWN_SAMPLES, time->own);
    fact_set_samples(annotations, node, FACT_SHARED_SAMPLES, time->shared);
    fact_set_samples(annotations, node, FACT_TOTAL_SAMPLES, time->total);
    fact_set_samples(annotations, node, FACT_STUB_SAMPLES, time->in_stubs);
    fact_set_samples(annotations, node, FACT_RETURN_SAMPLES, time->returning);
    fact_set_samples(annotations, node, FACT_HELPER_SAMPLES, time->in_helpers);
}

void node_samples_annotate(struct node_samples *samples, struct annotations *annotations)
{
    const struct sampled_codes *codes = samples->codes;
    size_t node_count = inlay_table_sizes(codes->recording).nodes;
    for (inlay_node node = INLAY_SCRIPT + 1; node < node_count; node++)
        annotate_node(&samples->nodes[node], node, annotations);
    for (size_t i = 0; i < codes->map->count; i++) {
        const struct code *code = &codes->map->codes[i];
        if (code->root)
            fact_set_number(annotations, code->root, FACT_COMPILE_MICROSECONDS,
                            code->record.nanoseconds / NANOSECONDS_PER_MICROSECOND);
    }
    mark_long_running(samples, node_count, annotations);
    sampled_targets_annotate(&samples->targets, codes->recording, annotations);
    unlisted_calls_annotate(&samples->unlisted, annotations);
    free(samples->nodes);
}
