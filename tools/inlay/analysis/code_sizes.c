#include "analysis/code_sizes.h"

#include "base/keyed.h"
#include "base/memory.h"
#include "model/bottom_up_facts.h"
#include "model/tree.h"

/* Inlines, with what each added, under the keys of their callees. */
struct shares {
    struct keyed *keys;
    struct heavy_callee *items;
    size_t count, capacity, key_capacity;
};

static uint32_t number_or_zero(const inlay_table *table, inlay_node node, struct number_fact fact)
{
    uint32_t number = 0;
    fact_number(table, node, fact, &number);
    return number;
}

static void add_share(struct shares *shares, const inlay_table *table, struct heavy_callee share)
{
    shares->keys = memory_grow(shares->keys, shares->count, &shares->key_capacity, sizeof *shares->keys);
    shares->items = memory_grow(shares->items, shares->count, &shares->capacity, sizeof *shares->items);
    shares->keys[shares->count] =
        (struct keyed){method_key(inlay_node_entry(table, share.example).method), (uint32_t)shares->count};
    shares->items[shares->count++] = share;
}

static int heaviest_first(const void *left, const void *right)
{
    const struct heavy_callee *one = left, *other = right;
    int order = compare_numbers(other->bytes, one->bytes);
    return order ? order : compare_numbers(one->example, other->example);
}

/* Uses the shares up. The caller frees the result. */
static struct heavy_callee *sum_by_callee(struct shares *shares, size_t *count)
{
    struct heavy_callee *sums = memory_zeroed(shares->count, sizeof *sums);
    keyed_sort(shares->keys, shares->count);
    *count = 0;
    for (size_t i = 0; i < shares->count; i++) {
        const struct heavy_callee *share = &shares->items[shares->keys[i].index];
        if (i == 0 || shares->keys[i].key != shares->keys[i - 1].key)
            sums[(*count)++].example = share->example;
        sums[*count - 1].sites += share->sites;
        sums[*count - 1].bytes += share->bytes;
    }
    qsort(sums, *count, sizeof *sums, heaviest_first);
    free(shares->keys);
    free(shares->items);
    return sums;
}

static uint64_t weight_with_calls(const inlay_table *table, inlay_node top, struct number_fact fact)
{
    uint64_t weight = 0;
    for (inlay_node node = top; node; node = tree_next(table, top, node, NULL))
        weight += number_or_zero(table, node, fact);
    return weight;
}

/* What each callee's chosen inlines add up to in a root, in the unit of the fact. */
static struct heavy_callee *weigh_callees(const inlay_table *table, inlay_node root, const bool *chosen,
                                          struct number_fact fact, size_t *count)
{
    struct shares shares = {0};
    for (inlay_node call = root; (call = tree_next(table, root, call, NULL));) {
        uint64_t weight = chosen[call] ? weight_with_calls(table, call, fact) : 0;
        if (weight && !(inlay_node_entry(table, call).flags & INLAY_FAILED))
            add_share(&shares, table, (struct heavy_callee){call, 1, weight});
    }
    return sum_by_callee(&shares, count);
}

static struct sized_root sized_root_of(inlay_node root, uint32_t size, const struct heavy_callee *callees,
                                       size_t count)
{
    return count ? (struct sized_root){root, size, callees->example, callees->sites,
                                       callees->bytes < size ? callees->bytes : size}
                 : (struct sized_root){.root = root, .size = size};
}

static void add_code(struct code_sizes *sizes, struct shares *all, const inlay_table *table, inlay_node root,
                     const bool *chosen)
{
    uint32_t size = number_or_zero(table, root, FACT_HOT_SIZE);
    uint64_t instructions = weight_with_calls(table, root, FACT_INSTRUCTIONS);
    if (!size || !instructions)
        return;
    size_t count = 0;
    struct heavy_callee *callees = weigh_callees(table, root, chosen, FACT_INSTRUCTIONS, &count);
    for (size_t i = 0; i < count; i++) {
        callees[i].bytes = (uint64_t)((double)size * (double)callees[i].bytes / (double)instructions);
        add_share(all, table, callees[i]);
    }
    sizes->total += size;
    sizes->by_code[sizes->code_count++] = sized_root_of(root, size, callees, count);
    free(callees);
}

static void add_frame(struct code_sizes *sizes, const inlay_table *table, inlay_node root, const bool *chosen)
{
    uint32_t size = number_or_zero(table, root, FACT_FRAME_SIZE);
    if (!size)
        return;
    size_t count = 0;
    struct heavy_callee *callees = weigh_callees(table, root, chosen, FACT_STACK_BYTES, &count);
    sizes->by_frame[sizes->frame_count++] = sized_root_of(root, size, callees, count);
    free(callees);
}

static int largest_first(const void *left, const void *right)
{
    const struct sized_root *one = left, *other = right;
    int order = compare_numbers(other->size, one->size);
    return order ? order : compare_numbers(one->root, other->root);
}

static size_t at_most(size_t count, size_t top)
{
    return count < top ? count : top;
}

struct code_sizes code_sizes_find(const inlay_table *table, const bool *chosen, size_t top)
{
    size_t kept = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        kept += fact_holds(table, root, FACT_KEPT);
    struct code_sizes sizes = {.by_code = memory_zeroed(kept, sizeof *sizes.by_code),
                               .by_frame = memory_zeroed(kept, sizeof *sizes.by_frame)};
    struct shares all = {0};
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root)) {
        if (chosen[root] && fact_holds(table, root, FACT_KEPT)) {
            add_code(&sizes, &all, table, root, chosen);
            add_frame(&sizes, table, root, chosen);
        }
    }
    sizes.callees = sum_by_callee(&all, &sizes.callee_count);
    qsort(sizes.by_code, sizes.code_count, sizeof *sizes.by_code, largest_first);
    qsort(sizes.by_frame, sizes.frame_count, sizeof *sizes.by_frame, largest_first);
    sizes.code_count = at_most(sizes.code_count, top);
    sizes.frame_count = at_most(sizes.frame_count, top);
    sizes.callee_count = at_most(sizes.callee_count, top);
    return sizes;
}

void code_sizes_free(struct code_sizes *sizes)
{
    free(sizes->by_code);
    free(sizes->by_frame);
    free(sizes->callees);
}
