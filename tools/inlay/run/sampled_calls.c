#include "run/sampled_calls.h"

#include <string.h>

#include "attributes.h"
#include "base/memory.h"
#include "model/names.h"
#include "model/tree.h"

/* How well a call's callee fits the sampled method. Being in the right statement adds less than a step. */
enum {
    FITS_NOT = 0,
    IN_STATEMENT = 1,
    FITS_AS_ANY_TARGET = 2,
    FITS_AS_TAIL_CALL = 4,
    FITS_BY_NAME = 6,
    FITS_EXACTLY = 8
};

/* "Area" of "Circle:IShape.Area[int](int):double": what an override has in common with its virtual method. */
static size_t own_name(const char *name, const char **start)
{
    const char *end = name + name_stem_size(name), *colon = memrchr(name, ':', (size_t)(end - name));
    *start = colon ? colon + 1 : name;
    const char *bracket = memchr(*start, '[', (size_t)(end - *start));
    end = bracket ? bracket : end;
    const char *dot = memrchr(*start, '.', (size_t)(end - *start));
    *start = dot ? dot + 1 : *start;
    return (size_t)(end - *start);
}

static bool have_same_own_name(const char *first, const char *second)
{
    if (!first || !second)
        return false;
    size_t size = own_name(first, &first);
    return size == own_name(second, &second) && memcmp(first, second, size) == 0;
}

/*
 * The JIT does not report the call that remains beside a guess, so the guarded call stands for it. A delegate
 * can reach a method of any name.
 */
static int fit_of_callee(const struct call_finder *finder, const inlay_entry *call,
                         const inlay_entry *sampled)
{
    bool is_guarded = call->flags & INLAY_GUARDED, has_failed = call->flags & INLAY_FAILED;
    if (call->method.id == sampled->method.id || !(has_failed || is_guarded))
        return call->method.id == sampled->method.id && has_failed ? FITS_EXACTLY : FITS_NOT;
    const struct reason *reason = reason_find(finder->reasons, call->reason);
    if (have_same_own_name(call->name, ":Invoke"))
        return FITS_AS_ANY_TARGET;
    if ((is_guarded || (reason && reason->kind == REASON_INDIRECT)) &&
        have_same_own_name(call->name, sampled->name))
        return FITS_BY_NAME;
    return FITS_NOT;
}

static void add_call(struct call_finder *finder, inlay_node call)
{
    finder->calls = memory_grow(finder->calls, finder->count, &finder->capacity, sizeof call);
    finder->calls[finder->count++] = call;
}

/* The earlier of two return addresses keeps a tie. */
static void offer(struct call_finder *finder, inlay_node call, int fit, uint64_t return_address)
{
    if (fit > finder->best_fit) {
        finder->best_fit = fit;
        finder->return_address = return_address;
        finder->count = 0;
    }
    if (fit == finder->best_fit && return_address == finder->return_address)
        add_call(finder, call);
}

static void search_caller(struct call_finder *finder, const inlay_entry *sampled, uint64_t return_address)
{
    const struct code *caller = code_map_find(finder->map, return_address - 1);
    if (!caller || !caller->root)
        return;
    struct statement statement = code_statement_at(caller, return_address - 1);
    bool is_in_statement = false;
    uint32_t depth = 0;
    for (inlay_node node = caller->root; (node = tree_next(finder->table, caller->root, node, &depth));) {
        inlay_entry call = inlay_node_entry(finder->table, node);
        if (depth == 1)
            is_in_statement = call.offset >= statement.start && call.offset < statement.end;
        int fit = fit_of_callee(finder, &call, sampled);
        if (fit > FITS_AS_ANY_TARGET || (fit && is_in_statement))
            offer(finder, node, fit + (is_in_statement ? IN_STATEMENT : 0), return_address);
    }
}

static void index_tail_calls(struct call_finder *finder)
{
    const inlay_table *table = finder->table;
    size_t capacity = 0;
    finder->tail_calls = memory_grow(NULL, 0, &capacity, sizeof *finder->tail_calls);
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, NULL));) {
        if (!inlay_node_value(table, node, KEY_TAIL_CALL))
            continue;
        finder->tail_calls =
            memory_grow(finder->tail_calls, finder->tail_call_count, &capacity, sizeof *finder->tail_calls);
        finder->tail_calls[finder->tail_call_count++] =
            (struct keyed){inlay_node_entry(table, node).method.id, node};
    }
    keyed_sort(finder->tail_calls, finder->tail_call_count);
}

/* A tail call leaves no return address, so any of them may be the one. */
static void search_tail_calls(struct call_finder *finder, uint64_t callee)
{
    if (!finder->tail_calls)
        index_tail_calls(finder);
    for (size_t i = keyed_find(finder->tail_calls, finder->tail_call_count, callee);
         i < finder->tail_call_count && finder->tail_calls[i].key == callee; i++)
        offer(finder, finder->tail_calls[i].index, FITS_AS_TAIL_CALL, 0);
}

void call_finder_find(struct call_finder *finder, const struct code *callee, const struct sample_slot *sample)
{
    inlay_entry sampled = inlay_node_entry(finder->table, callee->root);
    finder->count = 0;
    finder->best_fit = FITS_NOT;
    finder->return_address = 0;
    /* The frame pointer comes first, since a frame may hold the return address of a call that is long over.
     */
    search_caller(finder, &sampled, sample->callers[1]);
    if (sample->callers[0] != sample->callers[1])
        search_caller(finder, &sampled, sample->callers[0]);
    if (finder->best_fit < FITS_AS_TAIL_CALL)
        search_tail_calls(finder, sampled.method.id);
}

void call_finder_free(struct call_finder *finder)
{
    free(finder->calls);
    free(finder->tail_calls);
}
