#include "hosts/dotnet/sampling/other_frames.h"

#include <string.h>

#include "base/keyed.h"
#include "hosts/dotnet/sampling/helpers.h"
#include "hosts/dotnet/sampling/sampled_calls.h"

#define COLLECTOR "the collector"

/* ---- Helpers ---- */

const char *helper_called_by(const struct stack_frame *caller, const struct code_map *map)
{
    const struct instruction_links *call = frame_call(caller);
    if (!call || call->callee_kind != CALLEE_HELPER)
        return NULL;
    const char *name = call->callee < MAX_HELPER_NUMBERS ? map->helpers[call->callee] : NULL;
    return name ? name : "a helper";
}

void other_frames_learn(struct other_frames *others, const struct stack *stack)
{
    for (size_t i = 1; i < stack->count; i++) {
        const struct stack_frame *frame = &stack->frames[i];
        const char *helper =
            frame_is_method(frame) ? NULL : helper_called_by(frame - 1, others->reader->codes->map);
        if (!helper || !helper_is_always_native(helper))
            continue;
        others->helper_addresses =
            memory_grow(others->helper_addresses, others->count, &others->capacity, sizeof(struct keyed));
        others->helper_addresses[others->count++] =
            (struct keyed){frame->address.value, (uint32_t)frame_call(frame - 1)->callee};
    }
}

void other_frames_settle(struct other_frames *others)
{
    keyed_sort(others->helper_addresses, others->count);
}

void other_frames_free(struct other_frames *others)
{
    free(others->helper_addresses);
}

static const char *helper_at(const struct other_frames *self, uint64_t address)
{
    size_t at = keyed_find(self->helper_addresses, self->count, address);
    return at < self->count && self->helper_addresses[at].key == address
               ? self->reader->codes->map->helpers[self->helper_addresses[at].index]
               : NULL;
}

/* ---- The collector ---- */

static bool is_collector_thread(const char *thread)
{
    static const char *const names[] = {".NET Server GC", ".NET BGC", ".NET Background", NULL};
    return name_matches_any(thread, names);
}

static bool asks_for_memory(const char *method)
{
    static const char *const names[] = {"System.GC:*Collect*", "System.GC:*Allocate*",
                                        "*:FastAllocateString*", NULL};
    return method && name_matches_any(method, names);
}

/* A call into the runtime is an ordinary listed call, unless the calling method is only a wrapper around it.
 */
static bool calls_for_memory(struct sampled_codes *codes, const struct stack_frame *caller)
{
    if (asks_for_memory(frame_name(caller, codes)))
        return true;
    inlay_node call = caller->kind == CODE_COMPILED ? listed_call_of(codes, caller, caller + 1) : INLAY_NONE;
    return call && asks_for_memory(inlay_node_entry(codes->recording, call).name);
}

/* ---- A run of frames ---- */

struct run_of_frames {
    struct other_frames *others;
    const struct stack_frame *caller; /* or NULL */
    const struct stack_frame *first, *end;
    uint32_t node;
};

static void add(struct run_of_frames *run, enum time_kind kind, const char *name)
{
    struct time_tree *tree = run->others->reader->codes->tree;
    uint32_t frame =
        time_tree_frame(tree, &(struct time_frame){.role = FRAME_OTHER, .kind = kind, .name = name});
    if (run->node == TIME_TOP || tree->nodes[run->node].frame != frame)
        run->node = time_tree_step(tree, run->node, frame, 0);
}

static bool holds(const struct run_of_frames *run, enum code_kind kind)
{
    for (const struct stack_frame *frame = run->first; frame < run->end; frame++)
        if (frame->kind == kind)
            return true;
    return false;
}

/* Returns whether there is one. */
static bool add_helper(struct run_of_frames *run)
{
    const struct code_map *map = run->others->reader->codes->map;
    const char *helper = run->caller ? helper_called_by(run->caller, map) : NULL;
    if (run->caller && run->caller->kind != CODE_COMPILED && run->first < run->end)
        helper = helper_at(run->others, run->first->address.value);
    if (helper)
        add(run, helper_is_for_memory(helper) ? TIME_MEMORY : TIME_HELPERS, helper);
    return helper != NULL;
}

/* The module is on the way both into the JIT and out of it, but the time there is not its own. */
static bool add_compiler(struct run_of_frames *run)
{
    bool is_in_jit = holds(run, CODE_JIT), is_in_module = holds(run, CODE_MODULE);
    if (is_in_jit)
        add(run, TIME_COMPILING, "the JIT");
    if (is_in_jit ? run->end[-1].kind == CODE_MODULE : is_in_module)
        add(run, TIME_COMPILING, "inlay's recording");
    return is_in_jit || is_in_module;
}

static void add_stub(struct run_of_frames *run)
{
    static const char *const names[] = {[CALL_IS_PLAIN] = "call stub",
                                        [CALL_BY_DISPATCH_STUB] = "interface dispatch stub",
                                        [CALL_OF_DELEGATE] = "delegate stub"};
    add(run, TIME_STUBS,
        names[run->caller ? frame_reader_call_form(run->others->reader, run->caller) : CALL_IS_PLAIN]);
}

/* What the runtime asks of a library is the runtime's time. A stub that calls something is left out. */
static void add_libraries(struct run_of_frames *run)
{
    enum time_kind kind = TIME_NATIVE;
    for (const struct stack_frame *frame = run->first; frame < run->end; frame++) {
        kind = frame->kind == CODE_RUNTIME ? TIME_RUNTIME : kind;
        if (frame->kind == CODE_RUNTIME)
            add(run, kind, "the runtime");
        else if (frame->kind == CODE_NATIVE)
            add(run, kind, basename(frame->address.mapping->path));
        else if (frame->kind == CODE_UNKNOWN)
            add(run, TIME_UNEXPLAINED, "unknown code");
        else if (frame + 1 == run->end)
            add_stub(run);
    }
}

static void add_run(struct run_of_frames *run, const char *thread)
{
    bool is_helper = add_helper(run);
    if (run->first == run->end || add_compiler(run) || is_helper)
        return;
    if (holds(run, CODE_COLLECTOR) || (!run->caller && is_collector_thread(thread)))
        add(run, TIME_MEMORY, COLLECTOR);
    else if (run->caller && holds(run, CODE_RUNTIME) &&
             calls_for_memory(run->others->reader->codes, run->caller))
        add(run, TIME_MEMORY, "allocation and " COLLECTOR);
    else
        add_libraries(run);
}

/* Every thread is started by the same libraries, which say nothing of its time. */
static void skip_start_of_thread(struct run_of_frames *run)
{
    if (holds(run, CODE_RUNTIME))
        while (run->first->kind != CODE_RUNTIME)
            run->first++;
}

uint32_t other_frames_add(struct other_frames *others, const struct stack *stack, size_t first, size_t end,
                          uint32_t node)
{
    if (first == 0 && end < stack->count)
        return node;
    const struct stack_frame *frames = stack->frames;
    struct run_of_frames run = {others, first ? &frames[first - 1] : NULL, frames + first, frames + end,
                                node};
    if (first == 0)
        skip_start_of_thread(&run);
    add_run(&run, stack->raw->thread);
    return run.node;
}
