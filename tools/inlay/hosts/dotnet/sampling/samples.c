#include "hosts/dotnet/sampling/samples.h"

#include "hosts/dotnet/sampling/node_samples.h"
#include "hosts/dotnet/sampling/other_frames.h"
#include "hosts/dotnet/sampling/tail_calls.h"
#include "model/recorded_processes.h"

struct explanation {
    struct sampled_codes codes;
    struct frame_reader reader;
    struct other_frames others;
    struct stack stack;
    uint32_t top;             /* the node from which the stacks start */
    uint64_t jit_nanoseconds; /* of the samples so far */
};

static uint32_t step_to_other(struct time_tree *tree, uint32_t node, enum time_kind kind, const char *name)
{
    struct time_frame frame = {.role = FRAME_OTHER, .kind = kind, .name = name};
    return time_tree_step(tree, node, time_tree_frame(tree, &frame), 0);
}

static uint32_t add_method(struct explanation *self, const struct stack_frame *frame, bool was_interrupted,
                           uint32_t node)
{
    if (frame->kind != CODE_COMPILED)
        return time_tree_step(self->codes.tree, node, frame->frame, 0);
    const struct place *place = was_interrupted
                                    ? place_of_sample(&self->codes, frame->code, frame->instruction)
                                    : place_of_instruction(&self->codes, frame->code, frame->instruction);
    return place_node(place, self->codes.tree, node);
}

/* Only a call that can have one callee gets a name in the listing. */
static void note_callee(struct explanation *self, const struct stack_frame *caller, uint32_t above,
                        uint32_t node)
{
    const struct time_tree *tree = self->codes.tree;
    const struct instruction_links *call = frame_call(caller);
    if (!call || call->callee_kind == CALLEE_UNKNOWN || node == above)
        return;
    while (tree->nodes[node].parent != above)
        node = tree->nodes[node].parent;
    if (call->callee_kind == CALLEE_HELPER || tree->frames[tree->nodes[node].frame].role == FRAME_METHOD)
        caller->code->instructions[caller->instruction].callee_frame = tree->nodes[node].frame + 1;
}

static uint32_t add_stack(struct explanation *self)
{
    const struct stack *stack = &self->stack;
    uint32_t node = stack->raw->is_cut
                        ? step_to_other(self->codes.tree, self->top, TIME_UNEXPLAINED, "callers left out")
                        : self->top;
    for (size_t first = 0, end = 0; first < stack->count; first = ++end) {
        while (end < stack->count && !frame_is_method(&stack->frames[end]))
            end++;
        uint32_t above = node;
        node = other_frames_add(&self->others, stack, first, end, node);
        if (end < stack->count)
            node = add_method(self, &stack->frames[end], end + 1 == stack->count && !stack->raw->is_in_kernel,
                              node);
        if (first)
            note_callee(self, &stack->frames[first - 1], above, node);
    }
    return stack->raw->is_in_kernel ? step_to_other(self->codes.tree, node, TIME_KERNEL, "the kernel") : node;
}

static void charge_stack(struct explanation *self, struct sampled_run *run)
{
    struct time_amount amount = {self->stack.raw->nanoseconds, self->stack.raw->count};
    time_tree_charge(run->tree, add_stack(self), amount);
    size_t jit = 0;
    while (jit < self->stack.count && self->stack.frames[jit].kind != CODE_JIT)
        jit++;
    self->jit_nanoseconds += jit < self->stack.count ? amount.nanoseconds : 0;
    const struct stack_frame *innermost = &self->stack.frames[self->stack.count - 1];
    if (innermost->kind != CODE_COMPILED || self->stack.raw->is_in_kernel)
        return;
    struct time_amount *hits = &innermost->code->instructions[innermost->instruction].hits;
    hits->nanoseconds += amount.nanoseconds;
    hits->samples += amount.samples;
    innermost->code->nanoseconds += amount.nanoseconds;
    run->compiled_nanoseconds += amount.nanoseconds;
}

static void explain_stacks(struct explanation *self, const struct sampled_process *process,
                           struct sampled_run *run)
{
    const struct raw_samples *samples = process->samples;
    for (size_t i = 0; i < samples->stack_count; i++) {
        frame_reader_read(&self->reader, &samples->stacks[i], &self->stack);
        other_frames_learn(&self->others, &self->stack);
    }
    other_frames_settle(&self->others);

    struct tail_calls tail_calls = tail_calls_index(&self->codes);
    struct node_samples nodes = node_samples_begin(&self->codes, run->nanoseconds_per_sample);
    for (size_t i = 0; i < samples->stack_count; i++) {
        frame_reader_read(&self->reader, &samples->stacks[i], &self->stack);
        tail_calls_restore(&tail_calls, &self->stack);
        charge_stack(self, run);
        node_samples_add(&nodes, &self->stack);
    }
    node_samples_annotate(&nodes, process->annotations);
    tail_calls_free(&tail_calls);
}

static void charge_unseen(const struct explanation *self, enum time_kind kind, const char *name,
                          uint64_t nanoseconds)
{
    struct time_tree *tree = self->codes.tree;
    if (nanoseconds)
        time_tree_charge(tree, step_to_other(tree, self->top, kind, name),
                         (struct time_amount){nanoseconds, 0});
}

static uint64_t take_from(uint64_t *left, uint64_t wanted)
{
    uint64_t taken = wanted < *left ? wanted : *left;
    *left -= taken;
    return taken;
}

/*
 * The module times each compilation. If sampling covered them all, what the samples lack of that was unseen.
 * The same goes for the time that the kernel counts as its own.
 */
static void explain_unseen(const struct explanation *self)
{
    const struct raw_samples *samples = self->reader.samples;
    uint64_t measured = 0, left = samples->unseen_nanoseconds - samples->starting_nanoseconds;
    for (size_t i = 0; samples->starting_nanoseconds && i < self->codes.map->count; i++)
        measured += self->codes.map->codes[i].record.nanoseconds;
    uint64_t missed = take_from(&left, time_beyond(measured, self->jit_nanoseconds));
    uint64_t in_kernel = take_from(&left, samples->unseen_kernel_nanoseconds);
    charge_unseen(self, TIME_RUNTIME, "the runtime's start", samples->starting_nanoseconds);
    charge_unseen(self, TIME_COMPILING, "the JIT", missed);
    charge_unseen(self, TIME_KERNEL, "the kernel", in_kernel);
    charge_unseen(self, TIME_UNEXPLAINED, "between samples", left);
}

void samples_explain(const struct sampled_process *process, struct sampled_run *run)
{
    LOCAL_STRINGS(strings);
    struct code_map map;
    code_map_read(&map, process->journal, process->recording);
    struct explanation *self = memory_zeroed(1, sizeof *self);
    self->codes = (struct sampled_codes){process->recording, &map, process->pdbs, run->tree, NULL, NULL};
    self->reader = (struct frame_reader){.codes = &self->codes, .samples = process->samples};
    self->others.reader = &self->reader;
    if (run->names_processes)
        self->top = process_top(
            run->tree, recorded_process_label(strings, process->journal->program, process->journal->pid));
    sampled_codes_begin(&self->codes);
    frame_reader_begin(&self->reader);

    explain_stacks(self, process, run);
    sampled_codes_keep_hottest(&self->codes, run->nanoseconds);
    explain_unseen(self);

    other_frames_free(&self->others);
    frame_reader_free(&self->reader);
    sampled_codes_free(&self->codes);
    free(self);
    code_map_free(&map);
}
