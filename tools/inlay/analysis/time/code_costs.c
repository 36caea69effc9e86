/* Only x64 can be sampled, so this reads its instructions as they are spelt. */
#include "analysis/time/code_costs.h"

#include <string.h>

#include "analysis/time/instructions.h"
#include "base/memory.h"
#include "base/sorted.h"

/* Code is taken to have run in pieces of this many bytes around its samples. */
enum { BUSY_PIECE = 32 };

/* A longer loop keeps values in the frame for lack of registers, whatever is inlined. */
enum { LONGEST_TIGHT_LOOP = 32 };

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Whether the instruction jumps or calls within its own code, and where to. */
static bool has_destination(const struct instruction *instruction, const char *mnemonic, uint32_t *offset)
{
    const char *operand = strchr(instruction->text, ' ');
    if (!starts_with(instruction->text, mnemonic) || !operand ||
        strspn(operand + 1, "0123456789abcdef") != strlen(operand + 1))
        return false;
    *offset = (uint32_t)strtoul(operand + 1, NULL, 16);
    return true;
}

static size_t index_at(const struct instructions *list, uint32_t offset)
{
    return FIRST_AT_LEAST(list->items, 0, list->count, offset, offset);
}

/*
 * Whether the instruction ends a loop, and where that starts. A rare path that was moved out of line jumps
 * back too, but it lies beyond a return and ends in a plain jump.
 */
static bool closes_loop(const struct instructions *list, size_t at, size_t last_return, size_t *start)
{
    uint32_t offset = 0;
    if (!has_destination(&list->items[at], "j", &offset) || offset > list->items[at].offset)
        return false;
    *start = index_at(list, offset);
    return !starts_with(list->items[at].text, "jmp") || last_return < *start;
}

/* ---- The frame ---- */

/* The operand that is a slot of the frame, such as "[rbp - 0x2c]", up to the end of the text; or NULL. */
static const char *frame_slot(const char *text)
{
    const char *slot = strstr(text, "[rbp ");
    return slot ? slot : strstr(text, "[rsp");
}

static bool stores_to_frame(const char *text)
{
    const char *slot = frame_slot(text), *comma = strchr(text, ',');
    return slot && (!comma || slot < comma) && !starts_with(text, "cmp") && !starts_with(text, "test") &&
           !starts_with(text, "call");
}

/* Whether a value goes round the loop through the frame. A call would be a reason for that by itself. */
static bool carries_value_in_frame(const struct instruction *first, const struct instruction *last)
{
    bool carries = false;
    for (const struct instruction *store = first; store <= last; store++) {
        if (starts_with(store->text, "call"))
            return false;
        if (!stores_to_frame(store->text))
            continue;
        const char *slot = frame_slot(store->text);
        carries |= !strstr(store->text, "mov");
        for (const struct instruction *load = first; load < store; load++)
            carries |= frame_slot(load->text) && !stores_to_frame(load->text) &&
                       strncmp(frame_slot(load->text), slot, strcspn(slot, "]") + 1) == 0;
    }
    return carries;
}

static bool clears_frame(const char *text)
{
    return starts_with(text, "rep stos") || (stores_to_frame(text) && strstr(text, "mmword"));
}

/* The prolog has no call and no jump forward. A sample lands just after the instruction that caused it. */
static uint64_t time_clearing_frame(const struct instructions *list)
{
    uint64_t time = 0;
    for (size_t i = 1; i < list->count; i++) {
        const struct instruction *at = &list->items[i];
        uint32_t offset = 0;
        bool jumps = has_destination(at, "j", &offset);
        if (clears_frame(at->text) || clears_frame(at[-1].text) || (jumps && offset < at->offset))
            time += at->own.nanoseconds;
        if (starts_with(at->text, "call") || starts_with(at->text, "ret") || (jumps && offset > at->offset) ||
            (jumps && !clears_frame(list->items[index_at(list, offset)].text)))
            break;
    }
    return time;
}

/* ---- Loops ---- */

static uint32_t line_in_compiled_method(const struct time_tree *tree, uint32_t node)
{
    while (node != TIME_TOP && tree->nodes[node].parent != TIME_TOP)
        node = tree->nodes[node].parent;
    return node == TIME_TOP ? 0 : tree->nodes[node].line;
}

struct loop_scan {
    const struct time_tree *tree;
    struct instructions list;
    int *opened; /* by instruction: how many loops start there, less those that have just ended */
    uint64_t spilled, hottest_spilled;
    uint32_t spilled_line;
};

static void add_if_spilled(struct loop_scan *scan, size_t start, size_t end)
{
    const struct instruction *items = scan->list.items;
    if (end - start >= LONGEST_TIGHT_LOOP || !carries_value_in_frame(&items[start], &items[end]))
        return;
    uint64_t time = 0;
    for (size_t i = start; i <= end; i++)
        time += items[i].own.nanoseconds;
    scan->spilled += time;
    if (time > scan->hottest_spilled) {
        scan->hottest_spilled = time;
        scan->spilled_line = line_in_compiled_method(scan->tree, items[start].node);
    }
}

static void find_loops(struct loop_scan *scan)
{
    for (size_t i = 0, last_return = 0, last_loop = 0, start = 0; i < scan->list.count; i++) {
        if (starts_with(scan->list.items[i].text, "ret"))
            last_return = i;
        if (!closes_loop(&scan->list, i, last_return, &start))
            continue;
        scan->opened[start]++;
        scan->opened[i + 1]--;
        if (start > last_loop)
            add_if_spilled(scan, start, i);
        last_loop = i;
    }
}

struct code_costs code_costs_find(const struct time_tree *tree, const struct time_code *code)
{
    struct code_costs costs = {0};
    double all = (double)code_time(code).nanoseconds;
    if (strcmp(code->processor, "x64") != 0 || all == 0)
        return costs;
    struct loop_scan scan = {.tree = tree, .list = instructions_decode(tree, code)};
    scan.opened = memory_zeroed(scan.list.count + 1, sizeof *scan.opened);
    find_loops(&scan);

    uint32_t busy_until = 0, offset = 0;
    int loops = 0;
    for (size_t i = 0; i < scan.list.count; i++) {
        const struct instruction *at = &scan.list.items[i];
        loops += scan.opened[i];
        if (loops) {
            costs.in_loops += (double)at->own.nanoseconds / all;
        } else if (at->own.nanoseconds && at->offset >= busy_until) {
            costs.busy_bytes += BUSY_PIECE;
            busy_until = at->offset + BUSY_PIECE;
        }
        if (has_destination(at, "call", &offset) && offset &&
            (!costs.subroutine || offset < costs.subroutine))
            costs.subroutine = offset;
    }
    costs.clearing_frame = (double)time_clearing_frame(&scan.list) / all;
    costs.in_spilled_loops = (double)scan.spilled / all;
    costs.spilled_line = scan.spilled_line;
    free(scan.opened);
    instructions_free(&scan.list);
    return costs;
}
