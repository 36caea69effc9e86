#include "model/true_reasons.h"

#include "model/facts.h"

const struct reason *origin_of_ban(struct method_index *script, const struct reason_table *reasons,
                                   inlay_node call)
{
    const char *cause = method_cause(script, call);
    struct method_traits callee = method_traits(script, call);
    bool is_cached = cause != inlay_node_entry(script->table, call).reason;
    if (is_cached && callee.cached_for && reasons->banned_for_guess)
        return reasons->banned_for_guess;
    const struct reason *known = reason_find(reasons, cause);
    if (!known || known->kind != REASON_NOINLINE)
        return NULL;
    if (callee.has_noinline_attribute)
        return reasons->attribute;
    if (callee.modifiers & MODIFIER_NO_OPTIMIZATION)
        return reasons->no_optimization;
    return callee.modifiers ? reasons->unknown_ban : NULL;
}

const char *true_reason(struct method_index *script, const struct reason_table *reasons, inlay_node call)
{
    const struct reason *origin = origin_of_ban(script, reasons, call);
    return origin ? origin->text : method_cause(script, call);
}
