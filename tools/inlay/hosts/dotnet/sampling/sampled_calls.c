#include "hosts/dotnet/sampling/sampled_calls.h"

#include <string.h>

#include "base/memory.h"
#include "model/compilations.h"
#include "model/facts.h"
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

/* The parameters and the result: what the targets of one delegate have in common. */
static bool have_same_signature(const char *first, const char *second)
{
    if (!first || !second || !name_has_signature(first))
        return false;
    first += name_stem_size(first);
    second += name_stem_size(second);
    while (*first && *first == *second)
        first++, second++;
    return !*second && (!*first || strcmp(first, ":this") == 0);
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
    if ((is_guarded || (reason && reason->kind == REASON_INDIRECT)) &&
        have_same_own_name(call->name, sampled->name))
        return FITS_BY_NAME;
    bool may_be_delegate = is_guarded ? have_same_signature(call->name, sampled->name)
                                      : have_same_own_name(call->name, ":Invoke");
    return may_be_delegate ? FITS_AS_ANY_TARGET : FITS_NOT;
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

static void search_caller(struct call_finder *finder, const inlay_entry *sampled, uint64_t return_address,
                          bool allows_any_target)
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
        if (fit > FITS_AS_ANY_TARGET || (fit && is_in_statement && allows_any_target))
            offer(finder, node, fit + (is_in_statement ? IN_STATEMENT : 0), return_address);
    }
}

static void index_tail_calls(struct call_finder *finder)
{
    const inlay_table *table = finder->table;
    size_t capacity = 0;
    finder->tail_calls = memory_grow(NULL, 0, &capacity, sizeof *finder->tail_calls);
    for (inlay_node node = INLAY_SCRIPT; (node = tree_next(table, INLAY_SCRIPT, node, NULL));) {
        if (!fact_holds(table, node, FACT_TAIL_CALL))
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

/* The JIT gives a frame to a method that loops or makes calls that return to it, and seldom to another. */
static bool is_likely_frameless(const struct call_finder *finder, const struct code *code)
{
    const inlay_table *table = finder->table;
    for (inlay_node node = code->root; (node = tree_next(table, code->root, node, NULL));) {
        inlay_entry call = inlay_node_entry(table, node);
        if (!(call.flags & INLAY_FAILED) || fact_holds(table, node, FACT_TAIL_CALL))
            continue;
        const struct reason *reason = reason_find(finder->reasons, call.reason);
        if (!reason || reason->kind != REASON_DOES_NOT_RETURN)
            return false;
    }
    return !code->has_loop;
}

static inlay_node optimised_root_at(const struct call_finder *finder, uint64_t return_address)
{
    const struct code *code = code_map_find(finder->map, return_address - 1);
    return code && code->root && compilation_is_optimised(finder->table, code->root) ? code->root
                                                                                     : INLAY_NONE;
}

void call_finder_find(struct call_finder *finder, const struct code *callee, const struct sample_slot *sample)
{
    inlay_entry sampled = inlay_node_entry(finder->table, callee->root);
    finder->count = 0;
    finder->best_fit = FITS_NOT;
    finder->return_address = 0;
    /*
     * With no frame, the return address is on top of the stack, and the frame pointer leads to the caller's
     * caller. With one, the top of the stack may hold the return address of a call that is long over.
     */
    bool is_on_top = sample->callers[0] && (!sample->callers[1] || is_likely_frameless(finder, callee));
    uint64_t likelier = sample->callers[is_on_top ? 0 : 1], other = sample->callers[is_on_top ? 1 : 0];
    search_caller(finder, &sampled, likelier, true);
    /* A delegate that called the caller would fit any method. */
    if (other != likelier)
        search_caller(finder, &sampled, other, !is_on_top || !code_map_find(finder->map, likelier - 1));
    if (finder->best_fit < FITS_AS_TAIL_CALL)
        search_tail_calls(finder, sampled.method.id);
    /* Code that on-stack replacement entered was not called at all. */
    bool is_unreported = finder->count == 0 && !(sampled.variant & INLAY_VARIANT_OSR);
    finder->unreported_caller = is_unreported ? optimised_root_at(finder, likelier) : INLAY_NONE;
}

void call_finder_free(struct call_finder *finder)
{
    free(finder->calls);
    free(finder->tail_calls);
}
