#include "analysis/guards.h"

#include <math.h>

#include "analysis/expectations.h"
#include "analysis/refusals.h"
#include "analysis/rule_scan.h"
#include "base/memory.h"
#include "base/text.h"
#include "dialects/dialect.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/rules/rule_parts.h"

/* A count of this size is within about a third of the truth, two times in three. */
enum { FEWEST_SAMPLES_AT_THE_SHARE = 10 };

struct inspection {
    const struct guard *guard;
    struct guard_result *result;
    struct scanner scanner;
    const inlay_table *table;
    const struct dialect *dialect;
    const inlay_table *rules;
    uint32_t node_count;
    /* By node: */
    bool *is_final;    /* it is such a root */
    bool *is_in_scope; /* it is a root that matches, or a call in one whose callee matches too */
    bool *is_excepted;
};

uint64_t guard_samples_needed(double share)
{
    return (uint64_t)fmax(ENOUGH_SAMPLES, ceil(FEWEST_SAMPLES_AT_THE_SHARE / share));
}

static void add_left_call(struct guard_result *result, struct left_call call)
{
    result->left = memory_grow(result->left, result->left_count, &result->left_capacity, sizeof call);
    result->left[result->left_count++] = call;
    result->broken += call.exemption == NOT_EXEMPT;
}

/* ---- The scope ---- */

static bool is_root(const struct inspection *self, inlay_node node)
{
    return self->scanner.roots[node] == node;
}

static bool is_the_programs(const struct inspection *self, inlay_node node)
{
    struct root_origin origin = {method_entry(self->scanner.recording, node), self->scanner.assemblies[node],
                                 source_of_definition(self->table, node).file};
    return !self->dialect->root_owner || self->dialect->root_owner(&origin) != ROOT_OF_LIBRARY;
}

static void mark_scope(struct inspection *self)
{
    for (inlay_node node = 1; node < self->node_count; node++) {
        const char *pattern = is_root(self, node) ? self->guard->root : self->guard->callee;
        self->is_in_scope[node] = (is_root(self, node) || self->is_in_scope[self->scanner.roots[node]]) &&
                                  (!pattern || scanner_matches(&self->scanner, node, pattern));
    }
}

/* The last rule that matches a call is the one that counts. */
static void note_exception(void *state, inlay_node node, const struct scan_match *matches, size_t count)
{
    (void)count;
    struct inspection *self = state;
    self->is_excepted[node] = inlay_table_rule(self->rules, matches->rule).verdict == INLAY_NOINLINE;
}

static void mark_exceptions(struct inspection *self)
{
    uint32_t count = inlay_table_sizes(self->rules).rules;
    inlay_rule *rules = memory_zeroed(count, sizeof *rules);
    for (uint32_t i = 0; i < count; i++)
        rules[i] = inlay_table_rule(self->rules, i);
    if (count)
        scanner_run(&self->scanner, rules, count, self->is_in_scope, note_exception, self);
    free(rules);
}

static enum guard_outcome look_for_roots(struct inspection *self, const char *pattern)
{
    enum guard_outcome outcome = pattern ? GUARD_ROOT_NOT_COMPILED : GUARD_ROOT_UNOPTIMISED;
    bool is_too_large = false;
    for (inlay_node root = inlay_node_child(self->table, INLAY_SCRIPT); root;
         root = inlay_node_next(self->table, root)) {
        if (pattern && !scanner_matches(&self->scanner, root, pattern))
            continue;
        if (self->is_final[root])
            return GUARD_HOLDS;
        outcome = GUARD_ROOT_UNOPTIMISED;
        is_too_large |= pattern && compilation_is_too_large(self->table, root);
    }
    self->result->is_too_large = is_too_large;
    return outcome;
}

/* Each item of a list must be tested, so that a renamed root does not drop out of the check unnoticed. */
static enum guard_outcome check_roots(struct inspection *self)
{
    struct rule_parts parts = {0};
    rule_parts_add(&parts, &(inlay_rule){.callee = "*", .root = self->guard->root, .verdict = INLAY_INLINE},
                   &self->scanner.names);
    enum guard_outcome outcome = GUARD_HOLDS;
    for (size_t i = 0; i < parts.count && outcome == GUARD_HOLDS; i++) {
        outcome = look_for_roots(self, parts.items[i].rule.root);
        if (outcome != GUARD_HOLDS && parts.items[i].item)
            self->result->untested_root = text_format("%s", parts.items[i].item);
    }
    rule_parts_free(&parts);
    return outcome;
}

/* ---- Marked methods ---- */

/* A compiler does not say that a callee is marked where it refuses the call before it looks. */
static bool is_marked_to_inline(const struct inspection *self, inlay_node call)
{
    return fact_modifiers(self->table, call) & MODIFIER_AGGRESSIVE_INLINING ||
           method_traits(self->scanner.recording, call).has_force_attribute;
}

/* A guess leaves the virtual call in place for other classes, which says nothing against its inline. */
static bool is_fallback_of_guess(const inlay_table *table, inlay_node call)
{
    inlay_entry entry = inlay_node_entry(table, call);
    if (entry.flags & (INLAY_GUARDED | INLAY_ANY_OFFSET) || entry.offset == INLAY_UNKNOWN_OFFSET)
        return false;
    for (inlay_node other = inlay_node_child(table, inlay_node_parent(table, call)); other;
         other = inlay_node_next(table, other)) {
        inlay_entry guess = inlay_node_entry(table, other);
        if (guess.flags & INLAY_GUARDED && guess.offset == entry.offset)
            return true;
    }
    return false;
}

static size_t count_never_optimised(const struct inspection *self)
{
    bool *is_never_optimised = roots_never_optimised(self->table, self->is_final);
    size_t count = 0;
    for (inlay_node root = 1; root < self->node_count; root++)
        count += is_never_optimised[root] && self->is_in_scope[root] &&
                 (self->guard->root || is_the_programs(self, root));
    free(is_never_optimised);
    return count;
}

/* Returns whether anything tested it. */
static bool check_forced(struct inspection *self)
{
    const struct reason_table *reasons = self->dialect->reasons();
    for (inlay_node call = 1; call < self->node_count; call++) {
        if (is_root(self, call) || !self->is_final[self->scanner.roots[call]] || !self->is_in_scope[call] ||
            !is_marked_to_inline(self, call) || !(self->guard->callee || is_the_programs(self, call)))
            continue;
        bool is_left = inlay_node_entry(self->table, call).flags & INLAY_FAILED;
        if (is_left && cause_of(self->scanner.recording, reasons, call).kind == REASON_INDIRECT &&
            is_fallback_of_guess(self->table, call))
            continue;
        self->result->calls += !self->is_excepted[call];
        if (is_left)
            add_left_call(self->result,
                          (struct left_call){.call = call,
                                             .exemption = self->is_excepted[call] ? EXEMPT_BY_EXPECTATION
                                                                                  : NOT_EXEMPT});
    }
    self->result->unoptimised = count_never_optimised(self);
    return self->result->calls > 0;
}

/* ---- Hot calls ---- */

/* Where the attribute was not read, a callee that was banned from its first call must have it. */
static bool is_marked_not_to_inline(const struct inspection *self, inlay_node call)
{
    uint32_t modifiers = fact_modifiers(self->table, call);
    return modifiers ? modifiers & MODIFIER_NO_INLINING
                     : method_traits(self->scanner.recording, call).has_noinline_attribute;
}

static enum exemption exemption_of(const struct inspection *self, const struct refusal *refusal)
{
    if (!refusal->sites->missed_target && is_marked_not_to_inline(self, refusal->sites->call))
        return EXEMPT_BY_ATTRIBUTE;
    if (refusal->is_long_running)
        return EXEMPT_LONG_RUNNING;
    return refusal->cause.kind == REASON_RECURSIVE ? EXEMPT_RECURSIVE
           : refusal->cause.kind == REASON_NATIVE  ? EXEMPT_WITHOUT_BODY
                                                   : NOT_EXEMPT;
}

/* Adds the hot callees among the calls that are excepted, or that are not. Returns the samples of them all.
 */
static uint64_t add_hot_callees(struct inspection *self, bool excepted)
{
    bool *chosen = memory_zeroed(self->node_count, sizeof *chosen);
    for (inlay_node node = 1; node < self->node_count; node++)
        chosen[node] = self->is_in_scope[node] && self->is_excepted[node] == excepted;
    struct refusal_list refusals = refusals_find(self->scanner.recording, self->dialect->reasons(), chosen);
    uint64_t samples = 0;
    for (const struct refusal *it = refusals.items; it < refusals.items + refusals.count; it++) {
        double share = heat_share(&refusals.heat, it->samples);
        samples += it->samples;
        if (share > self->guard->share)
            add_left_call(self->result,
                          (struct left_call){it->sites->call, it->sites->missed_target, share,
                                             excepted ? EXEMPT_BY_EXPECTATION : exemption_of(self, it)});
    }
    refusals_free(&refusals);
    free(chosen);
    return samples;
}

static bool has_call_in_scope(const struct inspection *self)
{
    for (inlay_node node = 1; node < self->node_count; node++)
        if (!is_root(self, node) && self->is_in_scope[node] && self->is_final[self->scanner.roots[node]])
            return true;
    return false;
}

/* Returns whether the code that it could check has enough of the time to hold such a call. */
static bool check_hot(struct inspection *self)
{
    struct heat heat = heat_of_run(self->table);
    uint64_t checked = add_hot_callees(self, false), unoptimised = 0;
    checked += add_hot_callees(self, true);
    for (inlay_node root = 1; root < self->node_count; root++)
        if (is_root(self, root) && self->is_in_scope[root])
            *(compilation_is_optimised(self->table, root) ? &checked : &unoptimised) +=
                compilation_samples(self->table, root);
    self->result->unoptimised_share = heat_share(&heat, unoptimised);
    self->result->outside_share = self->guard->root ? 0 : heat_share(&heat, heat.outside);
    return heat_share(&heat, checked) > self->guard->share &&
           (!self->guard->callee || has_call_in_scope(self));
}

/* ---- The whole check ---- */

struct guard_result guard_check(const struct guard *guard, const inlay_table *rules,
                                struct method_index *recording)
{
    struct guard_result result = {0};
    uint32_t node_count = inlay_table_sizes(recording->table).nodes;
    struct inspection self = {.guard = guard,
                              .result = &result,
                              .table = recording->table,
                              .dialect = dialect_of(recording->table),
                              .rules = rules,
                              .node_count = node_count,
                              .is_final = compilations_final(recording->table),
                              .is_in_scope = memory_zeroed(node_count, sizeof(bool)),
                              .is_excepted = memory_zeroed(node_count, sizeof(bool))};
    scanner_open(&self.scanner, recording);
    mark_scope(&self);
    mark_exceptions(&self);
    bool was_tested = guard->kind == GUARD_FORCED ? check_forced(&self) : check_hot(&self);
    result.outcome = result.broken ? GUARD_BROKEN : check_roots(&self);
    if (result.outcome == GUARD_HOLDS && !was_tested)
        result.outcome = GUARD_NOTHING_TO_TEST;

    scanner_close(&self.scanner);
    free(self.is_final);
    free(self.is_in_scope);
    free(self.is_excepted);
    return result;
}

void guard_result_free(struct guard_result *result)
{
    free(result->left);
    free(result->untested_root);
}
