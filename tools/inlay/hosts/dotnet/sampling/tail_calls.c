#include "hosts/dotnet/sampling/tail_calls.h"

#include <string.h>

#include "base/keyed.h"
#include "hosts/dotnet/sampling/sampled_calls.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/tree.h"

enum { LONGEST_CHAIN = 3 };

static void index_pointed_methods(struct tail_calls *self)
{
    size_t capacity = 0;
    for (size_t i = 0; i < self->codes->map->count; i++) {
        struct cursor targets = self->codes->map->codes[i].targets;
        for (struct code_callee it; code_next(&targets, &it, sizeof it);) {
            if (it.kind != TARGET_OF_POINTER)
                continue;
            self->pointed = memory_grow(self->pointed, self->pointed_count, &capacity, sizeof *self->pointed);
            self->pointed[self->pointed_count++] = (struct keyed){it.id, 0};
        }
    }
    keyed_sort(self->pointed, self->pointed_count);
}

static bool is_pointed_to(const struct tail_calls *self, uint64_t id)
{
    size_t at = keyed_find(self->pointed, self->pointed_count, id);
    return at < self->pointed_count && self->pointed[at].key == id;
}

struct tail_calls tail_calls_index(struct sampled_codes *codes)
{
    const inlay_table *table = codes->recording;
    struct tail_calls self = {.codes = codes,
                              .by_method = memory_zeroed(codes->map->count, sizeof(struct keyed))};
    size_t capacity = 0;
    for (uint32_t i = 0; i < codes->map->count; i++) {
        inlay_node root = codes->map->codes[i].root;
        if (!root || !compilation_is_optimised(table, root))
            continue;
        self.by_method[self.method_count++] = (struct keyed){inlay_node_entry(table, root).method.id, i};
        for (inlay_node call = root; (call = tree_next(table, root, call, NULL));) {
            if (!fact_holds(table, call, FACT_TAIL_CALL))
                continue;
            self.by_callee = memory_grow(self.by_callee, self.callee_count, &capacity, sizeof(struct keyed));
            self.by_callee[self.callee_count++] = (struct keyed){inlay_node_entry(table, call).method.id, i};
        }
    }
    keyed_sort(self.by_method, self.method_count);
    keyed_sort(self.by_callee, self.callee_count);
    index_pointed_methods(&self);
    return self;
}

void tail_calls_free(struct tail_calls *calls)
{
    free(calls->by_method);
    free(calls->by_callee);
    free(calls->pointed);
}

/* A method's last compilation stands for them all. */
static struct sampled_code *code_of_method(const struct tail_calls *self, uint64_t id)
{
    const struct code *last = NULL;
    for (size_t i = keyed_find(self->by_method, self->method_count, id);
         i < self->method_count && self->by_method[i].key == id; i++) {
        const struct code *code = &self->codes->map->codes[self->by_method[i].index];
        last = last && last->root > code->root ? last : code;
    }
    return last ? sampled_code_of(self->codes, last) : NULL;
}

/* Fills `chain` with the jumps that lead from a method to a frame, and returns how many there are. */
static size_t find_chain(const struct tail_calls *self, uint64_t method, const struct stack_frame *goal,
                         struct stack_frame *chain, size_t room)
{
    struct sampled_code *code = room ? code_of_method(self, method) : NULL;
    for (int goes_further = 0; code && goes_further < 2; goes_further++) {
        for (uint32_t i = 0; i < code->compiled.instructions.count; i++) {
            if (code->compiled.instructions.items[i].flow != FLOW_JUMP ||
                !compiled_code_is_call(&code->compiled, i))
                continue;
            *chain = (struct stack_frame){.kind = CODE_COMPILED, .code = code, .instruction = i};
            const struct instruction_links *jump = frame_call(chain);
            if (!goes_further && call_fit(self->codes, chain, goal) != CALL_FITS_NOT)
                return 1;
            size_t rest = goes_further && jump->callee_kind == CALLEE_METHOD
                              ? find_chain(self, jump->callee, goal, chain + 1, room - 1)
                              : 0;
            if (rest)
                return rest + 1;
        }
    }
    return 0;
}

/* An indirect call does not say where it went, so this looks for the one method that fits it and jumps on. */
static size_t find_chain_backwards(const struct tail_calls *self, const struct stack_frame *caller,
                                   const struct stack_frame *goal, struct stack_frame *chain)
{
    const inlay_table *table = self->codes->recording;
    uint64_t id = frame_root(goal, table).method.id, found = 0;
    enum call_fit best = CALL_FITS_NOT;
    for (size_t i = keyed_find(self->by_callee, self->callee_count, id);
         i < self->callee_count && self->by_callee[i].key == id; i++) {
        const struct code *code = &self->codes->map->codes[self->by_callee[i].index];
        struct stack_frame jumper = {.kind = CODE_COMPILED, .code = sampled_code_of(self->codes, code)};
        enum call_fit fit = call_fit(self->codes, caller, &jumper);
        uint64_t method = frame_root(&jumper, table).method.id;
        if (fit == CALL_MAY_FIT && (is_pointed_to(self, id) || !is_pointed_to(self, method)))
            continue;
        if (fit >= best)
            found = fit > best || found == method ? method : 0;
        best = fit > best ? fit : best;
    }
    return best != CALL_FITS_NOT && found ? find_chain(self, found, goal, chain, 1) : 0;
}

static size_t find_missing(const struct tail_calls *self, const struct stack_frame *caller,
                           struct stack_frame *chain)
{
    const struct stack_frame *callee = caller + 1;
    const struct instruction_links *call = frame_call(caller);
    if (!call || call->callee_kind == CALLEE_HELPER || callee->kind > CODE_PRECOMPILED ||
        call_fit(self->codes, caller, callee) == CALL_FITS)
        return 0;
    if (call->callee_kind == CALLEE_METHOD)
        return find_chain(self, call->callee, callee, chain, LONGEST_CHAIN);
    return callee->kind == CODE_COMPILED ? find_chain_backwards(self, caller, callee, chain) : 0;
}

void tail_calls_restore(const struct tail_calls *calls, struct stack *stack)
{
    for (size_t i = stack->count - 1; i-- > 0 && stack->count + LONGEST_CHAIN <= MAX_STACK_FRAMES;) {
        struct stack_frame chain[LONGEST_CHAIN], *after = &stack->frames[i + 1];
        size_t count = find_missing(calls, &stack->frames[i], chain);
        if (count == 0)
            continue;
        memmove(after + count, after, (stack->count - i - 1) * sizeof *after);
        memcpy(after, chain, count * sizeof *after);
        stack->count += count;
    }
}
