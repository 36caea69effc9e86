#include "compare/pairing.h"

#include "base/memory.h"
#include "model/compilations.h"

/* The text trees of older compilers print the instantiations of a generic method alike, and give no tiers. */
static bool may_be_another_method(const inlay_table *table, inlay_node root)
{
    inlay_entry entry = inlay_node_entry(table, root);
    return !entry.variant && !entry.method.hash && !entry.method.id;
}

/* As when a method is too large. Nothing replaces such code, unlike that of tier 0. */
static bool stays_unoptimised(const inlay_table *table, inlay_node root)
{
    return !compilation_is_optimised(table, root) &&
           !(inlay_node_entry(table, root).variant & INLAY_VARIANT_TIER0);
}

struct member *members_of(const struct script_pair *scripts, const inlay_node parents[SIDES], size_t *count)
{
    size_t capacity = 0;
    struct member *members = memory_grow(NULL, 0, &capacity, sizeof *members);
    *count = 0;
    for (enum side side = OLD; side < SIDES; side++) {
        const inlay_table *table = scripts->side[side].table;
        bool *is_final =
            scripts->only_final && parents[side] == INLAY_SCRIPT ? compilations_final(table) : NULL;
        for (inlay_node node = inlay_node_child(table, parents[side]); node;
             node = inlay_node_next(table, node)) {
            if (is_final && !is_final[node] && !may_be_another_method(table, node) &&
                !stays_unoptimised(table, node))
                continue;
            members = memory_grow(members, *count, &capacity, sizeof *members);
            members[(*count)++] = (struct member){.side = side, .node = node};
        }
        free(is_final);
    }
    return members;
}

struct group group_take(const struct member *members, struct keyed *keys, size_t count, size_t *at)
{
    struct keyed *run = keys + *at;
    size_t length = keyed_run(run, count - *at);
    size_t old = 0;
    while (old < length && members[run[old].index].side == OLD)
        old++;
    *at += length;
    return (struct group){{run, run + old}, {old, length - old}};
}

void members_link(struct member *one, struct member *other, enum pair_kind kind)
{
    one->partner = other;
    other->partner = one;
    one->kind = other->kind = kind;
}

void pairs_add(struct pairs *pairs, struct pair pair)
{
    pairs->items = memory_grow(pairs->items, pairs->count, &pairs->capacity, sizeof pair);
    pairs->items[pairs->count++] = pair;
}

static void emit(const struct member *member, struct pairs *out)
{
    struct pair pair = {.kind = member->kind,
                        .calls = {member->calls[OLD], member->calls[NEW]},
                        .is_reordered = member->is_reordered};
    pair.node[member->side] = member->node;
    if (member->partner) {
        pair.node[member->partner->side] = member->partner->node;
        pair.again = member->side == OLD;
    }
    pairs_add(out, pair);
}

void members_emit(struct member *members, size_t count, struct pairs *out)
{
    for (size_t i = 0; i < count; i++) {
        if (members[i].side != NEW)
            continue;
        emit(&members[i], out);
        if (members[i].partner)
            members[i].partner->taken = true;
    }
    for (size_t i = 0; i < count; i++)
        if (members[i].side == OLD && !members[i].taken)
            emit(&members[i], out);
}
