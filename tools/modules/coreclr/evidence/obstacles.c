#include "obstacles.h"

#include "il_traits.h"

enum { MOST_INLINED_VARIABLES = 32 };

static bool has_forbidden_handler(const struct ee *ee, const struct method *callee)
{
    for (uint32_t i = 0; i < callee->handler_count; i++)
        if (!ee->runtime->inlines_finally || !ee_handler(ee, callee->entry.handle, i).flags)
            return true;
    return false;
}

const char *obstacle_of(struct compilation *compilation, const struct call *call)
{
    const struct method *callee = call->callee;
    if (has_forbidden_handler(&compilation->proxy.ee, callee))
        return "has exception handling";
    if (callee->local_count > MOST_INLINED_VARIABLES)
        return INLAY_REASON_TOO_MANY_LOCALS;
    if (callee->argument_count > MOST_INLINED_VARIABLES)
        return "too many arguments";
    struct il_traits il = il_traits_of(callee->il, callee->il_size);
    if (il.has_tail_prefix)
        return "explicit tail prefix in callee";
    if (il.needs_own_frame)
        return "unsupported opcode";
    if (il.has_stackalloc)
        return il.has_large_stackalloc ? "localloc size too large" : "localloc size unknown";
    return NULL;
}
