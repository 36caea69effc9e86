#include "compare/rebase.h"

#include <string.h>

#include "base/memory.h"
#include "model/decisions.h"
#include "model/facts.h"
#include "model/profiles.h"
#include "model/rules/rules.h"
#include "model/source.h"
#include "model/tree.h"

enum fate {
    OMITTED, /* it is not in the result */
    KEPT,    /* as the new script has it, with the rows below it decided in turn */
    COPIED,  /* as the new script has it, with all that is below it there */
    GUESSED, /* a guess that only the old script has, and that its profile brings back */
    FORCED,
    VETOED
};

struct plan {
    enum fate fate;
    bool borrowed;        /* its new node is from elsewhere in the script, which lists no calls here */
    bool has_old_profile; /* it lies in a root that takes the old script's profile, in a body that is
                             unchanged */
    bool changed;         /* it or a call below it */
    inlay_node copy;
};

struct rebaser {
    struct rebase *rebase;
    const struct alignment *scripts;
    struct plan *plans; /* by row */
    bool old_lists_failures;
    struct builder builder;
};

/* ---- Deciding ---- */

static bool lists_failures(const inlay_table *table)
{
    uint32_t count = inlay_table_sizes(table).nodes;
    for (inlay_node node = 0; node < count; node++)
        if (inlay_node_entry(table, node).flags & INLAY_FAILED)
            return true;
    return false;
}

/*
 * Whether the old script knew of the calls that it leaves out. One that lists only inlines has no other way
 * to refuse, so it is believed unless the code changed; but an empty root may just not have been optimised.
 */
static bool omits_on_purpose(const struct rebaser *rebaser, const struct row *row, const inlay_entry *caller)
{
    const struct alignment *scripts = rebaser->scripts;
    /* This is how a typed sidecar's "calls: []" reads. */
    if (caller->unlisted_calls == INLAY_FALLBACK_NOINLINE)
        return true;
    if (caller->il_size)
        return pair_has_same_body(&scripts->scripts, row->pair.node);
    return !rebaser->old_lists_failures &&
           (row->depth > 0 || inlay_node_child(alignment_table(scripts, OLD), row->pair.node[OLD]));
}

/* Whether the old script vetoes calls here by leaving them out. Each that it lists must still be there. */
static bool vetoes_by_silence(const struct rebaser *rebaser, uint32_t parent)
{
    const struct alignment *scripts = rebaser->scripts;
    const struct row *rows = scripts->rows;
    inlay_entry caller = alignment_entry(scripts, parent, OLD);
    if (!rows[parent].inlined[OLD] || !omits_on_purpose(rebaser, &rows[parent], &caller) ||
        !tree_refuses_unlisted_calls(alignment_table(scripts, OLD), &caller))
        return false;
    for (uint32_t row = parent + 1; row < rows[parent].end; row = rows[row].end)
        if (!rows[row].pair.node[NEW] && rows[row].pair.kind != PAIR_REPEAT)
            return false;
    return true;
}

static enum fate fate_of(const struct row *row, bool borrowed, bool silence_vetoes)
{
    if (!row->pair.node[NEW] || row->pair.again)
        return OMITTED;
    if (row->pair.kind != PAIR_SURE || !row->pair.node[OLD]) {
        if (borrowed)
            return OMITTED;
        return row->pair.kind == PAIR_SURE && silence_vetoes && row->inlined[NEW] ? VETOED : COPIED;
    }
    if (row->inlined[OLD] == row->inlined[NEW])
        return KEPT;
    return row->inlined[OLD] ? FORCED : VETOED;
}

/* A profile counts by offset, so it means nothing for another body. The module checks each inlinee's again.
 */
static bool keeps_old_profile(const struct alignment *scripts, uint32_t root)
{
    const char *shapes[SIDES];
    for (enum side side = OLD; side < SIDES; side++) {
        inlay_node node = scripts->rows[root].pair.node[side];
        shapes[side] = node ? fact_text(alignment_table(scripts, side), node, FACT_IL_SHAPE) : NULL;
    }
    return shapes[OLD] && shapes[NEW] && strcmp(shapes[OLD], shapes[NEW]) == 0;
}

/* Under the old profile the compiler makes the old script's guesses, and not the new one's. */
static enum fate fate_under_old_profile(const struct alignment *scripts, uint32_t at, enum fate otherwise)
{
    const struct row *row = &scripts->rows[at];
    enum side only = row->pair.node[OLD] ? OLD : NEW;
    inlay_entry call = alignment_entry(scripts, at, only);
    if (row->pair.node[!only] || row->pair.kind != PAIR_SURE || !(call.flags & INLAY_GUARDED))
        return otherwise;
    return only == OLD && row->inlined[OLD] && call.method.hash ? GUESSED : OMITTED;
}

/* A veto drops the calls below it, unless the old script keeps its own there. */
static bool decides_below(const struct rebaser *rebaser, uint32_t row)
{
    enum fate fate = rebaser->plans[row].fate;
    return fate == KEPT || fate == FORCED ||
           (fate == VETOED && alignment_lists_calls(rebaser->scripts, row, OLD));
}

static void plan_below(struct rebaser *rebaser, uint32_t parent)
{
    const struct row *rows = rebaser->scripts->rows;
    struct plan *above = &rebaser->plans[parent];
    bool silence_vetoes = vetoes_by_silence(rebaser, parent);
    bool borrows = parent && !alignment_lists_calls(rebaser->scripts, parent, NEW);
    for (uint32_t row = parent + 1; row < rows[parent].end; row = rows[row].end) {
        struct plan *plan = &rebaser->plans[row];
        plan->borrowed = above->borrowed || borrows;
        plan->fate = fate_of(&rows[row], plan->borrowed, silence_vetoes);
        if (above->has_old_profile)
            plan->fate = fate_under_old_profile(rebaser->scripts, row, plan->fate);
        plan->has_old_profile = parent
                                    ? above->has_old_profile &&
                                          pair_has_same_body(&rebaser->scripts->scripts, rows[row].pair.node)
                                    : keeps_old_profile(rebaser->scripts, row);
        plan->changed = plan->fate == FORCED || plan->fate == VETOED || plan->fate == GUESSED;
        if (decides_below(rebaser, row))
            plan_below(rebaser, row);
        above->changed |= plan->changed;
    }
}

/* ---- Building ---- */

/* A recording of a run under the old rules may have them too, and its copies are as stale. */
static void add_rules(struct builder *builder, const inlay_table *old, const inlay_table *new,
                      const struct carried_rules *carried)
{
    uint32_t inherited = 0;
    inlay_rule rule;
    for (uint32_t i = 0; (rule = inlay_table_rule(new, i)).callee; i++) {
        inlay_rule next_old = inlay_table_rule(old, inherited);
        if (rules_are_equal(&rule, &next_old))
            inherited++;
        else
            builder_add_rule(builder, &rule);
    }
    for (size_t i = 0; i < carried->count; i++)
        builder_add_rule(builder, &carried->items[i].rule);
}

static void begin_header(struct builder *builder, const struct rebase *rebase)
{
    const inlay_table *old = alignment_table(&rebase->scripts, OLD),
                      *new = alignment_table(&rebase->scripts, NEW);
    builder_begin(builder);
    builder_copy_attributes(builder, INLAY_SCRIPT, new, INLAY_SCRIPT, NULL);
    inlay_entry script = inlay_node_entry(old, INLAY_SCRIPT);
    builder_set_fallbacks(builder, &script);
    add_rules(builder, old, new, &rebase->rules);
}

static bool outlasts_a_rebuild(const char *key)
{
    return !is_source_attribute(key);
}

/* A call's attributes tell how the old script decided it, but its source lines are those of the new build. */
static inlay_node add_old_decision(struct rebaser *rebaser, inlay_node parent, uint32_t at,
                                   const inlay_entry *entry)
{
    const inlay_node *nodes = rebaser->scripts->rows[at].pair.node;
    inlay_node copy = builder_add(&rebaser->builder, parent, entry);
    builder_copy_attributes(&rebaser->builder, copy, alignment_table(rebaser->scripts, OLD), nodes[OLD],
                            outlasts_a_rebuild);
    if (nodes[NEW])
        builder_copy_attributes(&rebaser->builder, copy, alignment_table(rebaser->scripts, NEW), nodes[NEW],
                                is_source_attribute);
    return copy;
}

/* The new script may not know the callee's token, so the entry has only its name, and the compiler decides
 * inside it. */
static inlay_node add_old_guess(struct rebaser *rebaser, inlay_node parent, uint32_t at)
{
    inlay_entry call = alignment_entry(rebaser->scripts, at, OLD);
    call.method = (inlay_method){.hash = call.method.hash};
    call.unlisted_calls = INLAY_FALLBACK_HOST;
    return add_old_decision(rebaser, parent, at, &call);
}

static bool outlasts_a_new_profile(const char *key)
{
    return !is_profile_attribute(key) && outlasts_a_change(key);
}

static inlay_node add_root_with_old_profile(struct rebaser *rebaser, uint32_t at, const inlay_entry *entry)
{
    const inlay_node *nodes = rebaser->scripts->rows[at].pair.node;
    inlay_node copy = builder_add(&rebaser->builder, INLAY_SCRIPT, entry);
    builder_copy_attributes(&rebaser->builder, copy, alignment_table(rebaser->scripts, NEW), nodes[NEW],
                            outlasts_a_new_profile);
    copy_profile(&rebaser->builder, copy, alignment_table(rebaser->scripts, OLD), nodes[OLD]);
    return copy;
}

static bool has_same_profile(const struct alignment *scripts, uint32_t root)
{
    const inlay_node *nodes = scripts->rows[root].pair.node;
    const char *old = inlay_node_value(alignment_table(scripts, OLD), nodes[OLD], INLAY_KEY_PROFILE);
    const char *new = inlay_node_value(alignment_table(scripts, NEW), nodes[NEW], INLAY_KEY_PROFILE);
    /* The first part has a checksum of the whole. */
    return old && new &&strcmp(old, new) == 0;
}

/* The new script's identity and offset, with the old one's decision. */
static inlay_node add_row(struct rebaser *rebaser, uint32_t at)
{
    struct builder *builder = &rebaser->builder;
    const struct row *row = &rebaser->scripts->rows[at];
    const struct plan *plan = &rebaser->plans[at];
    const struct alignment *scripts = rebaser->scripts;
    inlay_node parent = rebaser->plans[row->parent].copy;
    if (plan->fate == COPIED)
        return builder_copy_tree(builder, parent, alignment_table(scripts, NEW), row->pair.node[NEW]);
    if (plan->fate == GUESSED)
        return add_old_guess(rebaser, parent, at);

    inlay_entry old = alignment_entry(rebaser->scripts, at, OLD);
    inlay_entry entry = alignment_entry(rebaser->scripts, at, NEW);
    if (plan->fate != KEPT)
        decision_flip(&entry, row->pair.node[OLD] ? old.reason : "not listed before the rebase");
    else if (decision_is_edited(&old))
        entry.reason = old.reason;
    if (old.unlisted_calls)
        entry.unlisted_calls = old.unlisted_calls;
    entry.flags |= old.flags & INLAY_COLLECT_DATA;
    if (row->depth == 0 && plan->has_old_profile && !has_same_profile(scripts, at))
        return add_root_with_old_profile(rebaser, at, &entry);
    if (row->depth == 0 && plan->changed)
        return copy_changed_root(builder, alignment_table(scripts, NEW), row->pair.node[NEW], &entry);
    if (plan->fate != KEPT && row->pair.node[OLD])
        return add_old_decision(rebaser, parent, at, &entry);
    return builder_copy_node(builder, parent, alignment_table(scripts, NEW), row->pair.node[NEW], &entry);
}

static void add_event(struct rebase *rebase, enum rebase_event_kind kind, uint32_t row)
{
    rebase->events =
        memory_grow(rebase->events, rebase->event_count, &rebase->event_capacity, sizeof *rebase->events);
    rebase->events[rebase->event_count++] = (struct rebase_event){kind, row};
}

/* An empty root and a failed call of nobody knows what decide nothing, so they are no loss. */
static bool decides_anything(const struct alignment *scripts, uint32_t at)
{
    const struct row *row = &scripts->rows[at];
    if (row->depth == 0)
        return row->end > at + 1;
    return row->inlined[OLD] || !(alignment_entry(scripts, at, OLD).flags & INLAY_UNIDENTIFIED);
}

static void note_events(struct rebase *rebase, uint32_t at, enum fate fate)
{
    const struct row *row = &rebase->scripts.rows[at];
    if (row->pair.calls[OLD])
        add_event(rebase, REBASE_DOUBT, at);
    if (row->pair.kind == PAIR_SURE && !row->pair.node[NEW] && fate != GUESSED &&
        decides_anything(&rebase->scripts, at))
        add_event(rebase, row->depth == 0 ? REBASE_LOST_METHOD : REBASE_LOST_CALL, at);
    if (fate == OMITTED || fate == COPIED || row->depth == 0)
        return;
    rebase->carried++;
    if (fate != KEPT)
        add_event(rebase, fate == VETOED ? REBASE_VETOED : REBASE_FORCED, at);
}

static inlay_table *build(struct rebaser *rebaser, inlay_error *error)
{
    begin_header(&rebaser->builder, rebaser->rebase);
    for (uint32_t row = 1; row < rebaser->scripts->count;) {
        struct plan *plan = &rebaser->plans[row];
        if (plan->fate != OMITTED)
            plan->copy = add_row(rebaser, row);
        note_events(rebaser->rebase, row, plan->fate);
        row = decides_below(rebaser, row) ? row + 1 : rebaser->scripts->rows[row].end;
    }
    return builder_finish(&rebaser->builder, error);
}

static void count_methods(struct rebase *rebase)
{
    const struct row *rows = rebase->scripts.rows;
    bool *counted =
        memory_zeroed(inlay_table_sizes(alignment_table(&rebase->scripts, OLD)).nodes, sizeof *counted);
    for (uint32_t root = 1; root < rebase->scripts.count; root = rows[root].end) {
        const struct pair *pair = &rows[root].pair;
        if (!pair->node[OLD] || pair->kind == PAIR_REPEAT || counted[pair->node[OLD]])
            continue;
        counted[pair->node[OLD]] = true;
        rebase->old_methods++;
        rebase->paired_methods += pair->node[NEW] != INLAY_NONE;
    }
    free(counted);
}

bool rebase_script(struct rebase *rebase, const inlay_table *old, const inlay_table *new,
                   name_keys_function *name_keys, inlay_error *error)
{
    *rebase = (struct rebase){.scripts = alignment_make(old, new, name_keys, ALIGN_BORROWING_BODIES)};
    count_methods(rebase);
    if (rebase->old_methods && !rebase->paired_methods)
        return true;
    rebase->rules = carried_rules_make(&rebase->scripts);
    if (!rebase->rules.is_complete)
        return true;

    struct rebaser rebaser = {
        .rebase = rebase,
        .scripts = &rebase->scripts,
        .plans = memory_zeroed(rebase->scripts.count, sizeof *rebaser.plans),
        .old_lists_failures = lists_failures(old),
    };
    plan_below(&rebaser, 0);
    rebase->result = build(&rebaser, error);
    free(rebaser.plans);
    return rebase->result != NULL;
}

void rebase_free(struct rebase *rebase)
{
    alignment_free(&rebase->scripts);
    carried_rules_free(&rebase->rules);
    inlay_table_free(rebase->result);
    free(rebase->events);
}
