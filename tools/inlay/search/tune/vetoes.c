#include "search/tune/vetoes.h"

#include <math.h>

#include "analysis/time/stacks.h"
#include "base/keyed.h"
#include "base/memory.h"
#include "model/compilations.h"

/* Compilers inline a tiny callee wherever they can, with good reason. A large one outweighs a call. */
enum { TINY_IL_SIZE = 16, LARGE_IL_SIZE = 100 };

/* A root is hot with this part of the run. An inline is cold with less than this part of its root's time. */
static const double least_root_share = 0.01, most_cold_part = 0.1;

/* The inlined copies of one callee in hot roots. Shares are of the run. */
struct inlined_callee {
    inlay_node node;
    double bulk;       /* each copy's size, with all that is inlined below it, times its root's share */
    double size;       /* the largest such size */
    double root_share; /* of the hottest root */
    double share;      /* that is spent in those copies or below them, or may be */
};

struct inlined_callees {
    struct inlined_callee *items;
    struct keyed *keys;
    size_t count, capacity, key_capacity;
};

/* Returns the size of what is inlined below `parent`. */
static double list_copies(struct inlined_callees *copies, const inlay_table *table, inlay_node parent,
                          double root_share)
{
    double total = 0;
    for (inlay_node node = inlay_node_child(table, parent); node; node = inlay_node_next(table, node)) {
        inlay_entry call = inlay_node_entry(table, node);
        if (call.flags & INLAY_FAILED)
            continue;
        double size = call.il_size + list_copies(copies, table, node, root_share);
        total += size;
        if (call.il_size <= TINY_IL_SIZE || !call.name)
            continue;
        copies->items = memory_grow(copies->items, copies->count, &copies->capacity, sizeof *copies->items);
        copies->keys = memory_grow(copies->keys, copies->count, &copies->key_capacity, sizeof *copies->keys);
        copies->keys[copies->count] = (struct keyed){key_of_overload(call.name), (uint32_t)copies->count};
        copies->items[copies->count++] =
            (struct inlined_callee){node, size * root_share, size, root_share, 0};
    }
    return total;
}

/* Leaves one key for each callee, which leads to the sum of its copies. */
static void join_copies(struct inlined_callees *callees)
{
    size_t count = 0;
    keyed_sort(callees->keys, callees->count);
    for (size_t start = 0, run; start < callees->count; start += run) {
        run = keyed_run(callees->keys + start, callees->count - start);
        struct inlined_callee *sum = &callees->items[callees->keys[start].index];
        for (size_t i = start + 1; i < start + run; i++) {
            const struct inlined_callee *copy = &callees->items[callees->keys[i].index];
            sum->bulk += copy->bulk;
            sum->size = fmax(sum->size, copy->size);
            sum->root_share = fmax(sum->root_share, copy->root_share);
        }
        callees->keys[count++] = callees->keys[start];
    }
    callees->count = count;
}

static void add_times(struct inlined_callees *callees, const inlay_table *table)
{
    struct stacks stacks;
    struct notes notes = {0};
    stacks_load(&stacks, table, &(struct filter){0}, &notes);
    for (uint32_t node = 1; node < stacks.count; node++) {
        const struct time_frame *frame = stack_frame(&stacks, node);
        if (frame->role != FRAME_INLINE)
            continue;
        uint64_t key = key_of_overload(frame->name);
        size_t at = keyed_find(callees->keys, callees->count, key);
        if (at < callees->count && callees->keys[at].key == key)
            callees->items[callees->keys[at].index].share +=
                stacks_share(&stacks, stacks.nodes[node].total + stacks.nodes[node].shared);
    }
    stacks_free(&stacks);
    strings_free(&notes.lines);
}

/* How much speaks for a veto of one kind; 0 if nothing does. */
static double weight_of(const struct inlined_callee *callee, bool wants_cold)
{
    if (callee->share < most_cold_part * callee->root_share)
        return wants_cold ? callee->bulk : 0;
    return !wants_cold && callee->size >= LARGE_IL_SIZE ? callee->share * callee->size : 0;
}

static inlay_node take_heaviest(struct inlined_callees *callees, bool wants_cold)
{
    struct inlined_callee *heaviest = NULL;
    double most = 0;
    for (size_t i = 0; i < callees->count; i++) {
        struct inlined_callee *callee = &callees->items[callees->keys[i].index];
        if (callee->node && weight_of(callee, wants_cold) > most) {
            most = weight_of(callee, wants_cold);
            heaviest = callee;
        }
    }
    if (!heaviest)
        return INLAY_NONE;
    inlay_node node = heaviest->node;
    heaviest->node = INLAY_NONE;
    return node;
}

size_t vetoes_find(const inlay_table *recording, inlay_node *inlines, size_t most)
{
    struct inlined_callees callees = {0};
    for (inlay_node root = inlay_node_child(recording, INLAY_SCRIPT); root;
         root = inlay_node_next(recording, root))
        if (compilation_share(recording, root) >= least_root_share)
            list_copies(&callees, recording, root, compilation_share(recording, root));
    if (!callees.count)
        return 0;
    join_copies(&callees);
    add_times(&callees, recording);
    size_t count = 0;
    for (; count < most; count++) {
        bool wants_cold = count % 2 == 0;
        inlay_node node = take_heaviest(&callees, wants_cold);
        inlines[count] = node ? node : take_heaviest(&callees, !wants_cold);
        if (!inlines[count])
            break;
    }
    free(callees.items);
    free(callees.keys);
    return count;
}
