#include "analysis/time/tallies.h"

#include <string.h>

#include "base/memory.h"

static bool is_hotter(const struct stack_node *node, const struct stack_node *other)
{
    uint64_t heat = node->own + node->shared, other_heat = other->own + other->shared;
    return heat != other_heat ? heat > other_heat : node->total > other->total;
}

static struct tally add_up(const struct stacks *stacks, const struct keyed *nodes, size_t count)
{
    struct tally tally = {nodes, count, .hottest = nodes->index};
    uint32_t counted_until = 0, last_shared = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t at = nodes[i].index;
        const struct stack_node *node = &stacks->nodes[at];
        tally.own += node->own;
        tally.inlined += stack_frame(stacks, at)->role == FRAME_INLINE ? node->own : 0;
        if (at >= counted_until) {
            tally.total += node->total;
            counted_until = node->end;
        }
        /* A method is a candidate twice if it is inlined twice. */
        if (node->is_candidate && node->parent != last_shared) {
            tally.shared += node->shared;
            last_shared = node->parent;
        }
        if (is_hotter(node, &stacks->nodes[tally.hottest]))
            tally.hottest = at;
    }
    return tally;
}

static int by_total(const void *left, const void *right)
{
    const struct tally *a = left, *b = right;
    int order = compare_numbers(b->total, a->total);
    return order ? order : compare_numbers(a->nodes->index, b->nodes->index);
}

static int by_heat(const void *left, const void *right)
{
    const struct tally *a = left, *b = right;
    int order = compare_numbers(b->own + b->shared, a->own + a->shared);
    return order ? order : by_total(left, right);
}

/* Takes the nodes over. They are in ascending order, and those with the same key make one tally. */
static struct tallies group(const struct stacks *stacks, struct keyed *nodes, size_t count,
                            int (*order)(const void *, const void *))
{
    struct tallies tallies = {.all_nodes = nodes};
    size_t capacity = 0;
    keyed_sort(nodes, count);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(nodes + at, count - at);
        tallies.items = memory_grow(tallies.items, tallies.count, &capacity, sizeof *tallies.items);
        tallies.items[tallies.count++] = add_up(stacks, nodes + at, length);
    }
    if (tallies.count)
        qsort(tallies.items, tallies.count, sizeof *tallies.items, order);
    return tallies;
}

struct tallies tally_by_owner(const struct stacks *stacks)
{
    struct keyed *nodes = memory_zeroed(stacks->count, sizeof *nodes);
    for (uint32_t node = 1; node < stacks->count; node++)
        nodes[node - 1] = (struct keyed){stack_owner_number(stacks, node), node};
    return group(stacks, nodes, stacks->count - 1, by_heat);
}

static uint64_t key_of_line(const struct stacks *stacks, uint32_t node)
{
    struct source_place place = stack_place(stacks, node);
    return place.file ? key_with(key_of_bytes(place.file, strlen(place.file)), place.line) : 0;
}

struct tallies tally_by_line(const struct stacks *stacks, const struct tally *method)
{
    struct keyed *nodes = memory_zeroed(method->count, sizeof *nodes);
    for (size_t i = 0; i < method->count; i++)
        nodes[i] = (struct keyed){key_of_line(stacks, method->nodes[i].index), method->nodes[i].index};
    return group(stacks, nodes, method->count, by_heat);
}

/* The inlined copies of a method stay apart from the calls of it. */
static uint64_t key_of_use(const struct stacks *stacks, uint32_t named, uint32_t used)
{
    return key_with(stack_owner_number(stacks, named), stack_frame(stacks, used)->role);
}

struct tallies tally_by_callee(const struct stacks *stacks, const struct tally *callers)
{
    struct keyed *nodes = NULL;
    size_t count = 0, capacity = 0;
    for (size_t i = 0; i < callers->count; i++) {
        uint32_t caller = callers->nodes[i].index;
        for (uint32_t node = caller + 1; node < stacks->nodes[caller].end; node = stacks->nodes[node].end) {
            if (stacks->nodes[node].is_candidate)
                continue;
            nodes = memory_grow(nodes, count, &capacity, sizeof *nodes);
            nodes[count++] = (struct keyed){node, node};
        }
    }
    keyed_sort(nodes, count);
    for (size_t i = 0; i < count; i++)
        nodes[i].key = key_of_use(stacks, nodes[i].index, nodes[i].index);
    return group(stacks, nodes, count, by_total);
}

struct tallies tally_by_caller(const struct stacks *stacks, const struct tally *callees)
{
    struct keyed *nodes = memory_zeroed(callees->count, sizeof *nodes);
    size_t count = 0;
    for (size_t i = 0; i < callees->count; i++) {
        uint32_t node = callees->nodes[i].index, caller = stack_caller(stacks, node);
        bool is_candidate = stacks->nodes[node].is_candidate;
        /* The method that holds shared code is above it already, with its own callers. */
        if (is_candidate && caller && stack_owner(stacks, caller) == stack_owner(stacks, node))
            continue;
        uint64_t key = caller ? key_with(key_of_use(stacks, caller, node), key_of_line(stacks, caller)) : 0;
        nodes[count++] = (struct keyed){key, node};
    }
    return group(stacks, nodes, count, by_total);
}

static bool is_other_of_kind(const struct stacks *stacks, uint32_t node, enum time_kind kind)
{
    return node && stack_frame(stacks, node)->role == FRAME_OTHER && stack_frame(stacks, node)->kind == kind;
}

struct tallies tally_by_entry(const struct stacks *stacks, enum time_kind kind)
{
    struct keyed *nodes = memory_zeroed(stacks->count, sizeof *nodes);
    size_t count = 0;
    uint32_t *entries = memory_zeroed(stacks->count, sizeof *entries);
    for (uint32_t node = 1; node < stacks->count; node++) {
        if (!is_other_of_kind(stacks, node, kind))
            continue;
        uint32_t parent = stacks->nodes[node].parent;
        entries[node] = entries[parent] ? entries[parent] : node;
        nodes[count++] = (struct keyed){stack_owner_number(stacks, entries[node]), node};
    }
    struct tallies tallies = group(stacks, nodes, count, by_heat);
    for (size_t i = 0; i < tallies.count; i++)
        tallies.items[i].hottest = entries[tallies.items[i].hottest];
    free(entries);
    return tallies;
}

void tallies_free(struct tallies *tallies)
{
    free(tallies->items);
    free(tallies->all_nodes);
}

void tally_by_kind(const struct stacks *stacks, const struct tally *nodes, uint64_t times[TIME_KIND_COUNT])
{
    memset(times, 0, TIME_KIND_COUNT * sizeof *times);
    for (size_t i = 0; i < (nodes ? nodes->count : stacks->count - 1); i++) {
        uint32_t node = nodes ? nodes->nodes[i].index : (uint32_t)i + 1;
        times[stack_frame(stacks, node)->kind] += stacks->nodes[node].own;
    }
}
