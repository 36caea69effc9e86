#include "analysis/time/stacks.h"

#include "base/memory.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/names/names.h"
#include "model/time/stored_time.h"

/* A frame with more is of no use to a reader, and would make the work quadratic. */
enum { MAX_CANDIDATES = 256 };

static void add_flat(struct time_tree *tree, const struct time_frame *frame, uint64_t samples)
{
    if (samples)
        time_tree_charge(tree, time_tree_step(tree, TIME_TOP, time_tree_frame(tree, frame), 0),
                         (struct time_amount){samples, samples});
}

static void load_flat(struct time_tree *tree, const inlay_table *table)
{
    LOCAL_STRINGS(strings);
    uint64_t all = compilation_samples(table, INLAY_SCRIPT);
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); all && root;
         root = inlay_node_next(table, root)) {
        inlay_entry entry = inlay_node_entry(table, root);
        struct time_frame frame = {
            .kind = compilation_is_optimised(table, root) ? TIME_OPTIMISED : TIME_UNOPTIMISED,
            .name = entry.name ? entry.name : method_label(strings, &entry),
            .assembly = node_assembly(table, root),
        };
        add_flat(tree, &frame, compilation_samples(table, root));
    }
    if (all > tree->all.samples)
        add_flat(tree,
                 &(struct time_frame){FRAME_OTHER, TIME_UNEXPLAINED, .name = "precompiled or native code"},
                 all - tree->all.samples);
}

/* What becomes of a node of the tree. */
struct plan {
    uint32_t kept_as; /* itself, or the ancestor that takes its time and its children */
    uint32_t parent;  /* among those that are kept */
    uint32_t depth;   /* of inlining */
    bool is_in_optimised_code;
    uint64_t own, total;
    uint32_t size;       /* how many nodes it and those below it become */
    uint32_t at, filled; /* its number in the result, and that of its next child */
};

static uint32_t candidates_shown(const struct time_frame *frame, uint64_t own)
{
    if (frame->role != FRAME_SHARED || own == 0)
        return 0;
    return frame->candidate_count < MAX_CANDIDATES ? frame->candidate_count : MAX_CANDIDATES;
}

static void apply_filter(const struct time_tree *tree, const struct filter *filter, struct plan *plans)
{
    for (uint32_t i = 1; i < tree->node_count; i++) {
        const struct time_node *node = &tree->nodes[i];
        const struct time_frame *frame = &tree->frames[node->frame];
        const struct plan *above = &plans[node->parent];
        struct plan *plan = &plans[i];
        bool is_inside = node->parent && (frame->role == FRAME_INLINE || frame->role == FRAME_SHARED);
        plan->depth = is_inside ? above->depth + 1 : 0;
        /* A call in shared code counts for the method that is certain to contain it, like its other calls. */
        bool is_below_shared =
            above->kept_as && tree->frames[tree->nodes[above->kept_as].frame].role == FRAME_SHARED;
        plan->parent = is_below_shared ? plans[above->kept_as].parent : above->kept_as;
        plan->kept_as = filter->has_depth && plan->depth > filter->depth ? above->kept_as : i;
        plan->is_in_optimised_code =
            frame->role == FRAME_OTHER ? above->is_in_optimised_code : frame->kind == TIME_OPTIMISED;
        if (plan->is_in_optimised_code || !filter->only_final)
            plans[plan->kept_as].own += node->own.nanoseconds;
    }
}

static void measure(const struct time_tree *tree, struct plan *plans)
{
    for (size_t i = tree->node_count; i-- > 1;) {
        struct plan *plan = &plans[i];
        plan->total += plan->own;
        if (plan->total == 0)
            continue;
        plan->size += 1 + candidates_shown(&tree->frames[tree->nodes[i].frame], plan->own);
        plans[plan->parent].total += plan->total;
        plans[plan->parent].size += plan->size;
    }
    plans[TIME_TOP].size++;
}

static void place(struct stacks *stacks, const struct time_node *node, struct plan *plan, struct plan *parent)
{
    plan->at = parent->filled;
    parent->filled += plan->size;
    plan->filled = plan->at + 1;
    stacks->nodes[plan->at] = (struct stack_node){
        parent->at, node->frame, node->line, plan->at + plan->size, .own = plan->own, .total = plan->total};
    const struct time_frame *frame = &stacks->tree.frames[node->frame];
    for (uint32_t i = 0; i < candidates_shown(frame, plan->own); i++, plan->filled++)
        stacks->nodes[plan->filled] =
            (struct stack_node){plan->at,         frame->candidates[i].frame, frame->candidates[i].line,
                                plan->filled + 1, .is_candidate = true,       .shared = plan->own};
}

static void arrange(struct stacks *stacks, const struct filter *filter)
{
    const struct time_tree *tree = &stacks->tree;
    struct plan *plans = memory_zeroed(tree->node_count + 1, sizeof *plans);
    apply_filter(tree, filter, plans);
    measure(tree, plans);
    stacks->count = plans[TIME_TOP].size;
    stacks->nodes = memory_zeroed(stacks->count, sizeof *stacks->nodes);
    stacks->nodes[0] = (struct stack_node){.end = plans[TIME_TOP].size, .total = plans[TIME_TOP].total};
    plans[TIME_TOP].filled = 1;
    for (size_t i = 1; i < tree->node_count; i++)
        if (plans[i].total)
            place(stacks, &tree->nodes[i], &plans[i], &plans[plans[i].parent]);
    free(plans);
}

void stacks_load(struct stacks *stacks, const inlay_table *table, const struct filter *filter,
                 struct notes *notes)
{
    *stacks = (struct stacks){0};
    if (!time_tree_load(&stacks->tree, table))
        notes_add(
            notes,
            "warning: the recording's stacks are damaged, so some time is missing and the shares are wrong");
    if (stacks->tree.node_count == 0 && !stacks->tree.run) {
        load_flat(&stacks->tree, table);
        stacks->is_flat = stacks->tree.node_count > 0;
    }
    stacks->owners = frame_owners_find(&stacks->tree);
    arrange(stacks, filter);
}

void stacks_free(struct stacks *stacks)
{
    free(stacks->nodes);
    frame_owners_free(&stacks->owners);
    time_tree_free(&stacks->tree);
}

double stacks_share(const struct stacks *stacks, uint64_t time)
{
    uint64_t all = stacks->tree.all.nanoseconds;
    return time < all ? (double)time / (double)all : all != 0;
}

const struct time_frame *stack_frame(const struct stacks *stacks, uint32_t node)
{
    return &stacks->tree.frames[stacks->nodes[node].frame];
}

uint32_t stack_owner_number(const struct stacks *stacks, uint32_t node)
{
    return stacks->owners.of_frame[stacks->nodes[node].frame];
}

const struct frame_owner *stack_owner(const struct stacks *stacks, uint32_t node)
{
    return &stacks->owners.items[stack_owner_number(stacks, node)];
}

struct source_place frame_place(const struct time_frame *frame, uint32_t line)
{
    if (!frame->file[0] || !line)
        return (struct source_place){0};
    return (struct source_place){frame->file, line, frame->file_checksum[0] ? frame->file_checksum : NULL};
}

struct source_place stack_place(const struct stacks *stacks, uint32_t node)
{
    return frame_place(stack_frame(stacks, node), stacks->nodes[node].line);
}

uint32_t stack_caller(const struct stacks *stacks, uint32_t node)
{
    do
        node = stacks->nodes[node].parent;
    while (node && !frame_is_method(stack_frame(stacks, node)));
    return node;
}
