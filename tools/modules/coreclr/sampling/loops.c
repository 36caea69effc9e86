#include "loops.h"

#include "coreclr/il.h"

/* The IL from the target of a backward branch to the branch. */
struct loop {
    const struct loop *next;
    uint32_t start, end;
};

static const struct loop *loops_of(struct compilation *compilation, struct method *method)
{
    if (method->has_known_loops)
        return method->loops;
    method->has_known_loops = true;
    for (struct il_cursor at = {.il = method->il, .size = method->il_size}; il_next(&at);) {
        struct loop loop = {.next = method->loops, .end = at.offset};
        if (il_branches_back(&at, &loop.start))
            method->loops = arena_copy(&compilation->arena, &loop, sizeof loop);
    }
    return method->loops;
}

bool loops_hold_offset(struct compilation *compilation, struct method *method, uint32_t offset)
{
    const struct loop *loop = loops_of(compilation, method);
    while (loop && (offset < loop->start || offset > loop->end))
        loop = loop->next;
    return loop != NULL;
}

bool loops_hold_call(struct compilation *compilation, const struct call *call)
{
    return loops_hold_offset(compilation, call->parent->callee, call->site->offset);
}
