#include "analysis/causes.h"

#include <string.h>

#include "analysis/forces.h"
#include "base/keyed.h"
#include "base/memory.h"
#include "model/facts.h"
#include "model/tree.h"
#include "model/true_reasons.h"

static void explain_ban(struct cause *cause, struct method_index *script, const struct reason_table *reasons,
                        inlay_node call)
{
    const struct reason *origin = origin_of_ban(script, reasons, call);
    if (!origin)
        return;
    if (origin == reasons->banned_for_guess) {
        cause->refused_guess = method_traits(script, call).cached_for;
        cause->reason_of_guess = cause->reason;
    }
    cause->known = origin;
    cause->reason = origin->text;
}

/* Only a fault of the callee itself is cached. */
static void explain_locals(struct cause *cause, const inlay_table *table, const struct reason_table *reasons,
                           inlay_node call)
{
    uint32_t own = 0;
    if (!cause->known || cause->known->kind != REASON_TOO_MANY_LOCALS || !reasons->too_many_own_locals)
        return;
    fact_number(table, call, FACT_LOCALS, &own);
    cause->has_too_many_own_locals = cause->is_cached || own > reasons->limits_of(table).most_callee_locals;
    if (cause->has_too_many_own_locals)
        cause->known = reasons->too_many_own_locals;
}

struct cause cause_of(struct method_index *script, const struct reason_table *reasons, inlay_node call)
{
    const inlay_table *table = script->table;
    inlay_entry entry = inlay_node_entry(table, call);
    struct method_traits callee = method_traits(script, call);
    struct cause cause = {
        .reason = method_cause(script, call),
        .il_size = method_il_size(script, call),
        .is_tail_call = fact_holds(table, call, FACT_TAIL_CALL),
        .targets = fact_text(table, call, FACT_SAMPLED_TARGETS),
    };
    if (!cause.targets || entry.flags & INLAY_GUARDED)
        cause.targets = fact_text(table, call, FACT_TARGETS);
    cause.is_cached = cause.reason != entry.reason;
    cause.first_root = callee.cached_in;
    cause.known = reason_find(reasons, cause.reason);
    explain_ban(&cause, script, reasons, call);
    explain_locals(&cause, table, reasons, call);
    if (cause.known && cause.known->kind == REASON_TOO_LARGE && cause.il_size &&
        cause.il_size <= reasons->usual_size_limit)
        cause.known = reasons->too_large_for_site;
    cause.kind = cause.known ? cause.known->kind : REASON_OTHER;
    cause.force = cause.known ? cause.known->force : FORCE_MAY_HELP;
    if (cause.known && (cause.force == FORCE_HELPS || cause.force == FORCE_MAY_HELP)) {
        struct forecast forecast = forecast_force(script, reasons, call, cause.known);
        cause.force = forecast.force;
        cause.obstacle = forecast.obstacle;
    }
    return cause;
}

struct cause cause_of_missed_guess(const inlay_table *table, const struct reason_table *reasons,
                                   inlay_node guess)
{
    return (struct cause){
        .reason = reasons->missed_guess ? reasons->missed_guess->text : NULL,
        .known = reasons->missed_guess,
        .kind = REASON_INDIRECT,
        .force = FORCE_DOES_NOT_HELP,
        .targets = fact_text(table, guess, FACT_SAMPLED_TARGETS),
    };
}

/* ---- The budget and the locals ---- */

static uint64_t inlined_size(const inlay_table *table, inlay_node top)
{
    uint64_t size = inlay_node_entry(table, top).il_size;
    for (inlay_node node = top; (node = tree_next(table, top, node, NULL));) {
        inlay_entry call = inlay_node_entry(table, node);
        size += call.flags & INLAY_FAILED ? 0 : call.il_size;
    }
    return size;
}

static void rank_consumer(struct cause *cause, struct budget_consumer consumer)
{
    size_t at = cause->consumer_count;
    cause->consumer_count += at < LISTED_CONSUMERS;
    for (; at > 0 && cause->consumers[at - 1].il_size < consumer.il_size; at--)
        if (at < LISTED_CONSUMERS)
            cause->consumers[at] = cause->consumers[at - 1];
    if (at < LISTED_CONSUMERS)
        cause->consumers[at] = consumer;
}

void cause_find_consumers(struct cause *cause, const inlay_table *table, inlay_node root,
                          const struct cause **earlier)
{
    if (cause->is_cached || cause->has_too_many_own_locals ||
        (cause->kind != REASON_BUDGET && cause->kind != REASON_TOO_MANY_LOCALS))
        return;
    if (*earlier) {
        memcpy(cause->consumers, (*earlier)->consumers, sizeof cause->consumers);
        cause->consumer_count = (*earlier)->consumer_count;
        return;
    }
    *earlier = cause;
    struct keyed *inlines = NULL;
    size_t count = 0, capacity = 0;
    for (inlay_node node = inlay_node_child(table, root); node; node = inlay_node_next(table, node)) {
        inlay_entry call = inlay_node_entry(table, node);
        inlines = memory_grow(inlines, count, &capacity, sizeof *inlines);
        if (!(call.flags & INLAY_FAILED))
            inlines[count++] = (struct keyed){method_key(call.method), node};
    }
    keyed_sort(inlines, count);
    for (size_t start = 0, run = 0; start < count; start += run) {
        run = keyed_run(inlines + start, count - start);
        struct budget_consumer consumer = {.example = inlines[start].index, .sites = (uint32_t)run};
        for (size_t i = start; i < start + run; i++)
            consumer.il_size += inlined_size(table, inlines[i].index);
        rank_consumer(cause, consumer);
    }
    free(inlines);
}
