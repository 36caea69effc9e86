#include "analysis/expectations.h"

#include "base/keyed.h"
#include "base/memory.h"
#include "model/compilations.h"
#include "model/filter.h"
#include "model/names.h"
#include "model/tree.h"

/* The arrays are indexed by node. */
struct checker {
    struct method_index *recording;
    const inlay_table *table;
    uint32_t node_count;
    bool *is_final;
    uint32_t *claims; /* the verdict of the last rule that matches the call, or INLAY_UNLISTED */
};

/* What one rule matches. */
struct matches {
    struct selection roots, callees;
    uint32_t overruled; /* calls that a later rule claims for the opposite verdict */
};

static void add_node(struct expectation *expectation, inlay_node node)
{
    expectation->nodes =
        memory_grow(expectation->nodes, expectation->node_count, &expectation->node_capacity, sizeof node);
    expectation->nodes[expectation->node_count++] = node;
}

static bool is_inlined(const inlay_table *table, inlay_node call)
{
    return !(inlay_node_entry(table, call).flags & INLAY_FAILED);
}

static bool is_root(const inlay_table *table, inlay_node node)
{
    return inlay_node_parent(table, node) == INLAY_SCRIPT;
}

/* `chosen` is from a selection of roots, and so has their calls too. */
static bool is_final_call(const struct checker *checker, inlay_node node, const bool *chosen)
{
    return checker->is_final[node] && chosen[node] && !is_root(checker->table, node);
}

/* ---- Roots ---- */

/* Returns whether any of the chosen roots is final. */
static bool count_unoptimised(const struct checker *checker, const bool *chosen, uint32_t *count)
{
    struct keyed *roots = memory_zeroed(checker->node_count, sizeof *roots);
    size_t root_count = 0;
    for (inlay_node node = 1; node < checker->node_count; node++)
        if (chosen[node] && is_root(checker->table, node))
            roots[root_count++] =
                (struct keyed){method_key(inlay_node_entry(checker->table, node).method), node};
    keyed_sort(roots, root_count);

    bool has_final = false;
    for (size_t at = 0, length = 0; at < root_count; at += length) {
        length = keyed_run(roots + at, root_count - at);
        bool is_optimised = false;
        for (size_t i = at; i < at + length; i++)
            is_optimised |= checker->is_final[roots[i].index];
        *count += !is_optimised;
        has_final |= is_optimised;
    }
    free(roots);
    return has_final;
}

static void find_inlined_roots(const struct checker *checker, struct expectation *expectation)
{
    for (inlay_node node = 1; node < checker->node_count && expectation->rule.root; node++) {
        if (!checker->is_final[node] || is_root(checker->table, node) || !is_inlined(checker->table, node))
            continue;
        if (node_matches(checker->recording, node, expectation->rule.root))
            add_node(expectation, node);
    }
}

/* ---- Calls ---- */

/* A guard leaves the virtual call in place for other classes, which says nothing against its inline. */
static bool is_fallback_of_inline(const inlay_table *table, inlay_node call, const bool *callees)
{
    inlay_entry entry = inlay_node_entry(table, call);
    if (entry.flags & INLAY_GUARDED)
        return false;
    inlay_node other = inlay_node_child(table, inlay_node_parent(table, call));
    for (; other; other = inlay_node_next(table, other)) {
        if (!callees[other])
            continue;
        inlay_entry guard = inlay_node_entry(table, other);
        if (guard.flags & INLAY_GUARDED && !(guard.flags & INLAY_FAILED) && guard.offset == entry.offset)
            return true;
    }
    return false;
}

static bool is_at_offset(const inlay_entry *call, const inlay_rule *rule)
{
    return !rule->has_offset || (!(call->flags & INLAY_ANY_OFFSET) && call->offset == rule->offset);
}

static void test_call(struct checker *checker, struct expectation *expectation, struct matches *matches,
                      inlay_node call)
{
    uint32_t verdict = expectation->rule.verdict;
    bool was_inlined = is_inlined(checker->table, call);
    if (!was_inlined && is_fallback_of_inline(checker->table, call, matches->callees.chosen))
        return;
    if (checker->claims[call] == INLAY_UNLISTED)
        checker->claims[call] = verdict;
    if (checker->claims[call] != verdict) {
        matches->overruled++;
        return;
    }
    expectation->calls++;
    if (was_inlined != (verdict == INLAY_INLINE))
        add_node(expectation, call);
}

/* Whether the recording shows a call's callee, when compiled or inlined elsewhere, making a chosen call. */
static bool leads_to_callee(const struct checker *checker, inlay_node call, const struct selection *callees)
{
    inlay_node body = method_body(checker->recording, call);
    for (inlay_node inner = body ? inlay_node_child(checker->table, body) : INLAY_NONE; inner;
         inner = inlay_node_next(checker->table, inner))
        if (callees->shown[inner])
            return true;
    return false;
}

static enum expectation_outcome explain_missing_call(const struct checker *checker,
                                                     struct expectation *expectation,
                                                     const struct matches *matches)
{
    const bool *roots = matches->roots.chosen;
    for (inlay_node node = 1; node < checker->node_count; node++)
        if (is_final_call(checker, node, roots) && matches->callees.chosen[node])
            add_node(expectation, node);
    if (expectation->node_count)
        return EXPECTATION_OTHER_OFFSET;
    /* The call may be in another overload, or in the MoveNext of an async method. */
    if (expectation->rule.root && expectation->unoptimised)
        return EXPECTATION_ROOT_UNOPTIMISED;
    /* The root was optimised and the callee exists, so this is no misspelling. */
    if (expectation->rule.root && expectation->rule.verdict == INLAY_NOINLINE)
        return EXPECTATION_HOLDS;
    for (inlay_node node = 1; node < checker->node_count; node++)
        if (is_final_call(checker, node, roots) && !is_inlined(checker->table, node) &&
            leads_to_callee(checker, node, &matches->callees))
            add_node(expectation, node);
    return EXPECTATION_NO_CALL;
}

static enum expectation_outcome test_calls(struct checker *checker, struct expectation *expectation,
                                           struct matches *matches)
{
    for (inlay_node node = 1; node < checker->node_count; node++) {
        if (!is_final_call(checker, node, matches->roots.chosen) || !matches->callees.chosen[node])
            continue;
        inlay_entry call = inlay_node_entry(checker->table, node);
        if (is_at_offset(&call, &expectation->rule))
            test_call(checker, expectation, matches, node);
    }
    if (expectation->calls)
        return expectation->node_count ? EXPECTATION_BROKEN : EXPECTATION_HOLDS;
    return matches->overruled ? EXPECTATION_OVERRULED : explain_missing_call(checker, expectation, matches);
}

/* ---- Rules ---- */

static enum expectation_outcome test_rule(struct checker *checker, struct expectation *expectation,
                                          struct matches *matches)
{
    inlay_rule *rule = &expectation->rule;
    struct filter roots = {.methods = {&rule->root, rule->root != NULL}},
                  callees = {.callees = {&rule->callee, 1}};
    bool is_compiled = filter_select(&roots, checker->recording, 1, &matches->roots);
    if (!is_compiled || !count_unoptimised(checker, matches->roots.chosen, &expectation->unoptimised)) {
        find_inlined_roots(checker, expectation);
        return is_compiled ? EXPECTATION_ROOT_UNOPTIMISED : EXPECTATION_ROOT_NOT_COMPILED;
    }
    if (!filter_select(&callees, checker->recording, 1, &matches->callees))
        return EXPECTATION_UNKNOWN_CALLEE;
    return test_calls(checker, expectation, matches);
}

struct expectations expectations_check(const inlay_table *rules, struct method_index *recording)
{
    const inlay_table *table = recording->table;
    uint32_t node_count = inlay_table_sizes(table).nodes;
    struct checker checker = {recording, table, node_count, compilations_final(table),
                              memory_zeroed(node_count, sizeof *checker.claims)};
    for (inlay_node node = 1; node < node_count; node++)
        checker.is_final[node] |= checker.is_final[inlay_node_parent(table, node)];

    struct expectations all = {.count = inlay_table_sizes(rules).rules};
    all.items = memory_zeroed(all.count, sizeof *all.items);
    /* The last rule has the first claim on a call. */
    for (uint32_t i = (uint32_t)all.count; i-- > 0;) {
        struct expectation *expectation = &all.items[i];
        struct matches matches = {0};
        expectation->rule = inlay_table_rule(rules, i);
        expectation->outcome = test_rule(&checker, expectation, &matches);
        all.failed += expectation->outcome != EXPECTATION_HOLDS;
        selection_free(&matches.roots);
        selection_free(&matches.callees);
    }
    free(checker.is_final);
    free(checker.claims);
    return all;
}

void expectations_free(struct expectations *expectations)
{
    for (size_t i = 0; i < expectations->count; i++)
        free(expectations->items[i].nodes);
    free(expectations->items);
}
