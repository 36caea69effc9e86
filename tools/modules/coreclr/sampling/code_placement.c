#include "code_placement.h"

#include <inttypes.h>

#include "coreclr/il.h"

/* The IL from the target of a backward branch to the branch. */
struct loop {
    const struct loop *next;
    uint32_t start, end;
};

void placement_note_boundaries(struct compilation *compilation, const struct boundary *boundaries,
                               uint32_t count)
{
    /* With no calls, there is nothing to tell apart. */
    if (!compilation->root.first_child)
        return;
    size_t room = count * sizeof "ffffffff ffffffff" + 1, size = 0;
    char *text = arena_zeroed(&compilation->arena, room);
    for (uint32_t i = 0; text && i < count; i++)
        if (boundaries[i].il_offset < FIRST_SPECIAL_IL_OFFSET)
            size += (size_t)snprintf(text + size, room - size, "%" PRIx32 " %" PRIx32 " ",
                                     boundaries[i].native_offset, boundaries[i].il_offset);
    compilation->boundaries = text;
}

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

bool placement_is_in_loop(struct compilation *compilation, const struct call *call)
{
    const struct loop *loop = loops_of(compilation, call->parent->callee);
    while (loop && (call->site->offset < loop->start || call->site->offset > loop->end))
        loop = loop->next;
    return loop != NULL;
}

static bool has_loop(struct compilation *compilation)
{
    struct call *call = &compilation->root;
    while (call && (call->state != CALL_INLINED || !loops_of(compilation, call->callee)))
        call = calls_next(call);
    return call != NULL;
}

void placement_announce(struct compilation *compilation, struct batch *batch, const uint8_t *code,
                        uint32_t size)
{
    char place[3 * sizeof "0123456789abcdef"];
    snprintf(place, sizeof place, "%" PRIx64 " %" PRIxPTR " %" PRIx32, compilation->identity.id,
             (uintptr_t)code, size);
    struct event event = {
        .kind = CODE_PLACED, .flags = has_loop(compilation), .variant = compilation->variant};
    batch_add(batch, event, (const char *[EVENT_TEXTS]){place, compilation->boundaries});
}
