#include "compare/moved_calls.h"

#include "base/memory.h"
#include "model/source.h"

/* ---- Marks ---- */

struct marker {
    struct script_pair *scripts;
    const struct member *members;
    size_t count;
    uint64_t *landmarks; /* by member: its callee's key if each side calls that exactly once, or else 0 */
    struct keyed *keys;
    struct call_marks *marks;
};

static const inlay_table *table_of(const struct marker *marker, size_t member)
{
    return marker->scripts->side[marker->members[member].side].table;
}

static uint64_t callee_key(struct script_pair *scripts, enum side side, inlay_node call)
{
    return scripts->name_keys(method_entry(&scripts->side[side], call).name).stem;
}

static void find_landmarks(const struct marker *marker)
{
    for (uint32_t i = 0; i < marker->count; i++)
        marker->keys[i] =
            (struct keyed){callee_key(marker->scripts, marker->members[i].side, marker->members[i].node), i};
    keyed_sort(marker->keys, marker->count);
    for (size_t at = 0; at < marker->count;) {
        struct group group = group_take(marker->members, marker->keys, marker->count, &at);
        for (enum side side = OLD; side < SIDES && group.count[OLD] == 1 && group.count[NEW] == 1; side++)
            marker->landmarks[group.side[side]->index] = group.side[side]->key;
    }
}

static void mark_statements(const struct marker *marker)
{
    size_t count = 0;
    for (uint32_t i = 0; i < marker->count; i++) {
        uint32_t line = source_of_call(table_of(marker, i), marker->members[i].node).line;
        if (line)
            marker->keys[count++] = (struct keyed){(uint64_t)line * SIDES + marker->members[i].side, i};
    }
    keyed_sort(marker->keys, count);
    for (size_t at = 0, length = 0; at < count; at += length) {
        length = keyed_run(marker->keys + at, count - at);
        uint64_t mark = 0;
        for (size_t i = at; i < at + length; i++)
            mark += marker->landmarks[marker->keys[i].index];
        for (size_t i = at; i < at + length; i++)
            marker->marks[marker->keys[i].index].of[MARK_STATEMENT] = mark;
    }
}

/* Guesses at virtual calls are left out, since they differ from run to run. */
static uint64_t mark_of_inside(struct script_pair *scripts, enum side side, inlay_node call)
{
    const inlay_table *table = scripts->side[side].table;
    uint64_t mark = 0;
    for (inlay_node inner = inlay_node_child(table, call); inner; inner = inlay_node_next(table, inner))
        if (!(inlay_node_entry(table, inner).flags & INLAY_GUARDED))
            mark += callee_key(scripts, side, inner);
    return mark;
}

/* Offsets that are missing or shared, as those of statements are, do not give the order of the calls. */
static void mark_neighbours(const struct marker *marker)
{
    for (uint32_t i = 0; i < marker->count; i++) {
        inlay_entry call = inlay_node_entry(table_of(marker, i), marker->members[i].node);
        if (call.flags & INLAY_ANY_OFFSET || call.offset == INLAY_UNKNOWN_OFFSET)
            return;
        marker->keys[i] = (struct keyed){(uint64_t)marker->members[i].side << 32 | call.offset, i};
    }
    keyed_sort(marker->keys, marker->count);
    for (size_t at = 0, length = 0; at < marker->count; at += length) {
        length = keyed_run(marker->keys + at, marker->count - at);
        for (size_t i = at; i < at + length && length > 1; i++)
            if (marker->landmarks[marker->keys[i].index])
                return;
    }
    for (size_t i = 1; i < marker->count; i++) {
        uint32_t before = marker->keys[i - 1].index, call = marker->keys[i].index;
        if (marker->members[before].side == marker->members[call].side)
            marker->marks[call].of[MARK_NEIGHBOUR] = marker->landmarks[before];
    }
}

struct call_marks *call_marks_make(struct script_pair *scripts, const struct member *members, size_t count)
{
    struct marker marker = {
        .scripts = scripts,
        .members = members,
        .count = count,
        .landmarks = memory_zeroed(count, sizeof *marker.landmarks),
        .keys = memory_zeroed(count, sizeof *marker.keys),
        .marks = memory_zeroed(count, sizeof *marker.marks),
    };
    find_landmarks(&marker);
    mark_statements(&marker);
    mark_neighbours(&marker);
    for (size_t i = 0; i < count && scripts->marks_insides; i++)
        marker.marks[i].of[MARK_INSIDE] = mark_of_inside(scripts, members[i].side, members[i].node);
    free(marker.landmarks);
    free(marker.keys);
    return marker.marks;
}

/* ---- The order ---- */

#define NO_PARTNER UINT32_MAX

/* Pairs the calls whose mark each side has exactly once. Returns whether one of them has moved. */
static bool pair_by_mark(struct call_marks *const marks[SIDES], uint32_t count, enum mark_kind kind,
                         uint32_t *partners)
{
    size_t total = (size_t)SIDES * count;
    struct keyed *keys = memory_zeroed(total, sizeof *keys);
    for (uint32_t i = 0; i < count; i++) {
        partners[i] = NO_PARTNER;
        keys[i] = (struct keyed){marks[OLD][i].of[kind], i};
        keys[count + i] = (struct keyed){marks[NEW][i].of[kind], count + i};
    }
    keyed_sort(keys, total);
    bool has_moved = false;
    for (size_t at = 0, length = 0; at < total; at += length) {
        length = keyed_run(keys + at, total - at);
        if (!keys[at].key || length != SIDES || keys[at].index >= count || keys[at + 1].index < count)
            continue;
        partners[keys[at].index] = keys[at + 1].index - count;
        has_moved |= partners[keys[at].index] != keys[at].index;
    }
    free(keys);
    return has_moved;
}

/* A call with no mark has kept its place if that is free, and one alone can have only the place that is left.
 */
static bool pair_the_rest(uint32_t *partners, uint32_t count)
{
    bool *is_taken = memory_zeroed(count, sizeof *is_taken);
    for (uint32_t i = 0; i < count; i++)
        if (partners[i] != NO_PARTNER)
            is_taken[partners[i]] = true;
    uint32_t unmarked = 0, displaced = 0, last_displaced = 0, last_free = 0;
    for (uint32_t i = 0; i < count; i++) {
        unmarked += partners[i] == NO_PARTNER;
        if (partners[i] == NO_PARTNER && is_taken[i]) {
            displaced++;
            last_displaced = i;
        } else if (partners[i] == NO_PARTNER) {
            partners[i] = i;
        } else if (!is_taken[i]) {
            last_free = i;
        }
    }
    free(is_taken);
    if (displaced)
        partners[last_displaced] = last_free;
    return !displaced || unmarked == 1;
}

enum call_order call_order_of(struct call_marks *const marks[SIDES], uint32_t count, uint32_t *partners)
{
    for (enum mark_kind kind = 0; kind < MARK_KINDS; kind++) {
        if (pair_by_mark(marks, count, kind, partners))
            return kind != MARK_NEIGHBOUR && pair_the_rest(partners, count) ? ORDER_CHANGED : ORDER_UNKNOWN;
        uint32_t confirmed = 0;
        for (uint32_t i = 0; i < count; i++)
            confirmed += partners[i] != NO_PARTNER;
        if (confirmed + 1 >= count)
            break;
    }
    return ORDER_KEPT;
}
