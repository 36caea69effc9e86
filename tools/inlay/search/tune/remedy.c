#include "search/tune/remedy.h"

#include <string.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/rules/rule_matches.h"
#include "model/rules/rules.h"
#include "model/tree.h"

/* An inline matters if its root has this part of the samples of the hottest root that has such an inline. */
static const double least_relative_heat = 0.05;

static bool is_same_place(struct source_place one, struct source_place other)
{
    return one.file && other.file && one.line == other.line && strcmp(one.file, other.file) == 0;
}

/* ---- The callee ---- */

static void add_place(struct remedy *remedy, struct source_place place)
{
    for (size_t i = 0; i < remedy->place_count; i++)
        if (is_same_place(remedy->places[i], place))
            return;
    if (place.file && remedy->place_count < MAX_REMEDY_PLACES)
        remedy->places[remedy->place_count++] = place;
}

static void find_callee(struct remedy *remedy, const inlay_table *recording)
{
    struct method_index script = {.table = recording};
    for (inlay_node node = 1; node < inlay_table_sizes(recording).nodes; node++) {
        if (!inlay_node_parent(recording, node) || !node_matches(&script, node, remedy->rule->callee))
            continue;
        remedy->assembly = node_assembly(recording, node);
        add_place(remedy, source_of_definition(recording, node));
    }
    method_index_free(&script);
}

/* ---- The calls to wrap ---- */

static bool is_vetoed_inline(struct method_index *script, inlay_node node, const inlay_rule *rule)
{
    return !(inlay_node_entry(script->table, node).flags & INLAY_FAILED) && rule_selects(script, node, rule);
}

/* The nearest call at or above `call` that the user's code makes, or INLAY_NONE. */
static inlay_node users_call(const inlay_table *table, inlay_node call)
{
    const struct dialect *dialect = dialect_of(table);
    for (inlay_node caller; (caller = inlay_node_parent(table, call)); call = caller)
        if (!dialect_is_library(dialect, node_assembly(table, caller)))
            return call;
    return INLAY_NONE;
}

static bool is_same_call(const struct wrapped_call *one, const struct wrapped_call *other)
{
    return strcmp(one->callee, other->callee) == 0 &&
           (one->place.file ? is_same_place(one->place, other->place)
                            : strcmp(one->caller, other->caller) == 0);
}

/* Returns false if the user's code makes no call that leads to the inline, or there is no room for it. */
static bool add_wrapped_call(struct remedy *remedy, const inlay_table *table, inlay_node vetoed)
{
    inlay_node call = users_call(table, vetoed);
    if (!call)
        return false;
    const char *declared = fact_text(table, call, FACT_DECLARED);
    struct wrapped_call wrapped = {.callee = declared ? declared : inlay_node_entry(table, call).name,
                                   .caller = inlay_node_entry(table, inlay_node_parent(table, call)).name,
                                   .place = source_of_call(table, call),
                                   .is_direct = call == vetoed};
    if (!wrapped.callee || !wrapped.caller)
        return false;
    for (size_t i = 0; i < remedy->call_count; i++)
        if (is_same_call(&remedy->calls[i], &wrapped))
            return true;
    if (remedy->call_count == MAX_REMEDY_PLACES)
        return false;
    remedy->calls[remedy->call_count++] = wrapped;
    return true;
}

/* Returns whether the recording has an inline that the rule vetoes. */
static bool find_wrapped_calls(struct remedy *remedy, const inlay_table *table)
{
    struct method_index script = {.table = table};
    struct keyed *inlines = NULL;
    size_t count = 0, capacity = 0;
    for (inlay_node node = 1; node < inlay_table_sizes(table).nodes; node++) {
        if (!is_vetoed_inline(&script, node, remedy->rule))
            continue;
        inlines = memory_grow(inlines, count, &capacity, sizeof *inlines);
        inlines[count++] = (struct keyed){compilation_samples(table, tree_root(table, node)), node};
    }
    keyed_sort(inlines, count);
    for (size_t i = count; i-- > 0;)
        if ((double)inlines[i].key >= least_relative_heat * (double)inlines[count - 1].key)
            remedy->is_partial |= !add_wrapped_call(remedy, table, inlines[i].index);
    free(inlines);
    method_index_free(&script);
    return count > 0;
}

/* ---- The whole ---- */

static enum remedy_kind find_kind(struct remedy *remedy, const inlay_table *without)
{
    const inlay_rule *rule = remedy->rule;
    if (!remedy->assembly)
        return REMEDY_UNKNOWN;
    if (!dialect_is_library(dialect_of(without), remedy->assembly))
        return rule->root || rule->has_offset || rule_has_path(rule) ? REMEDY_NONE_FOR_NARROW_RULE
                                                                     : REMEDY_ATTRIBUTE;
    if (rule->verdict == INLAY_INLINE)
        return REMEDY_NONE_FOR_LIBRARY_FORCE;
    if (!find_wrapped_calls(remedy, without))
        return REMEDY_UNKNOWN;
    return remedy->call_count ? REMEDY_WRAPPER : REMEDY_NONE_INSIDE_LIBRARY;
}

struct remedy remedy_find(const inlay_rule *rule, inlay_table *const recordings[SIDES])
{
    const struct dialect *dialect = dialect_of(recordings[OLD]);
    struct remedy remedy = {.rule = rule};
    find_callee(&remedy, recordings[NEW]);
    remedy.kind = find_kind(&remedy, recordings[OLD]);
    if (remedy.kind != REMEDY_ATTRIBUTE && remedy.kind != REMEDY_WRAPPER)
        return remedy;
    remedy.attribute = rule->verdict == INLAY_INLINE ? dialect->force_attribute : dialect->veto_attribute;
    if (!remedy.attribute)
        remedy.kind = REMEDY_UNKNOWN;
    return remedy;
}
