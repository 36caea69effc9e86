/*
 * Each question is asked of all the expectations at once, in one pass over the recording, so the time does
 * not grow with their number.
 */
#include "analysis/expectations.h"

#include <string.h>

#include "analysis/rule_scan.h"
#include "base/keyed.h"
#include "base/memory.h"
#include "base/message.h"
#include "model/compilations.h"
#include "model/facts.h"
#include "model/filter.h"
#include "model/nested.h"
#include "model/rules/rules.h"

/* Suggesting a name, or tracing a call that is missing, takes a pass of its own. */
enum { EXPLAINED_AT_LENGTH = 10 };

/* What the passes have found for one expectation. */
struct findings {
    bool is_root_compiled, is_root_final, is_callee_known;
    uint32_t overruled;       /* calls that a later rule claims for the opposite verdict */
    uint32_t lack_signatures; /* calls that may be of another overload */
};

struct checker {
    struct scanner scanner;
    const inlay_table *table;
    uint32_t node_count;
    struct notes *notes;
    /* By node: */
    bool *is_final;
    uint8_t *fates;           /* of roots */
    bool *is_never_optimised; /* it is the first root of such a method */
    bool *eligible;           /* in the current pass */

    struct keyed *guards; /* the calls that were inlined behind a guard, by their site */
    size_t guard_count;

    /* By expectation: */
    struct expectation *expectations;
    struct findings *findings;
    inlay_rule *questions; /* of the current pass */
    size_t count;
};

static void add_node(struct expectation *expectation, inlay_node node)
{
    if (expectation->node_count < EXPECTATION_EXAMPLES)
        expectation->examples[expectation->node_count] = node;
    expectation->node_count++;
}

/* ---- Kinds of node ---- */

typedef bool node_test(const struct checker *checker, inlay_node node);

static bool is_root(const struct checker *checker, inlay_node node)
{
    return checker->scanner.roots[node] == node;
}

static bool is_call(const struct checker *checker, inlay_node node)
{
    return !is_root(checker, node);
}

static bool is_final_call(const struct checker *checker, inlay_node node)
{
    return checker->is_final[node] && is_call(checker, node);
}

static bool is_final_inline(const struct checker *checker, inlay_node node)
{
    return is_final_call(checker, node) && !(inlay_node_entry(checker->table, node).flags & INLAY_FAILED);
}

/* Asks the questions that have been set, of one kind of node, and clears them. */
static void ask(struct checker *checker, node_test *is_eligible, scan_visitor *visit)
{
    for (inlay_node node = 1; node < checker->node_count; node++)
        checker->eligible[node] = is_eligible(checker, node);
    scanner_run(&checker->scanner, checker->questions, checker->count, checker->eligible, visit, checker);
    memset(checker->questions, 0, checker->count * sizeof *checker->questions);
}

static void collect_node(void *state, inlay_node node, const struct scan_match *matches, size_t count)
{
    struct checker *checker = state;
    for (size_t i = 0; i < count; i++)
        add_node(&checker->expectations[matches[i].rule], node);
}

/* ---- Roots ---- */

bool *roots_never_optimised(const inlay_table *table, const bool *is_final)
{
    uint32_t node_count = inlay_table_sizes(table).nodes;
    bool *is_never_optimised = memory_zeroed(node_count, sizeof *is_never_optimised);
    struct keyed *roots = memory_zeroed(node_count, sizeof *roots);
    size_t root_count = 0;
    for (inlay_node root = inlay_node_child(table, INLAY_SCRIPT); root; root = inlay_node_next(table, root))
        roots[root_count++] = (struct keyed){method_key(inlay_node_entry(table, root).method), root};
    keyed_sort(roots, root_count);

    for (size_t at = 0, length = 0; at < root_count; at += length) {
        length = keyed_run(roots + at, root_count - at);
        bool is_optimised = false;
        for (size_t i = at; i < at + length; i++)
            is_optimised |= is_final[roots[i].index];
        is_never_optimised[roots[at].index] = !is_optimised;
    }
    free(roots);
    return is_never_optimised;
}

static inlay_node first_too_large_root(const inlay_table *table)
{
    inlay_node root = inlay_node_child(table, INLAY_SCRIPT);
    while (root && !fact_text(table, root, FACT_TOO_LARGE))
        root = inlay_node_next(table, root);
    return root;
}

static void note_root(void *state, inlay_node root, const struct scan_match *matches, size_t count)
{
    struct checker *checker = state;
    for (size_t i = 0; i < count; i++) {
        struct findings *findings = &checker->findings[matches[i].rule];
        findings->is_root_compiled = true;
        findings->is_root_final |= checker->is_final[root];
        checker->expectations[matches[i].rule].unoptimised += checker->is_never_optimised[root];
        if (compilation_is_stuck(checker->table, root))
            checker->expectations[matches[i].rule].stuck_root = root;
    }
}

static inlay_rule question_about(const char *pattern)
{
    return (inlay_rule){.callee = pattern, .verdict = INLAY_INLINE};
}

static void find_roots(struct checker *checker)
{
    bool has_final = memchr(checker->is_final, true, checker->node_count) != NULL;
    inlay_node too_large = first_too_large_root(checker->table);
    for (size_t i = 0; i < checker->count; i++) {
        const char *root = checker->expectations[i].rule.root;
        checker->questions[i] = question_about(root);
        checker->expectations[i].stuck_root = root ? INLAY_NONE : too_large;
        checker->findings[i] =
            (struct findings){.is_root_compiled = !root, .is_root_final = !root && has_final};
    }
    ask(checker, is_root, note_root);

    for (size_t i = 0; i < checker->count; i++)
        if (!checker->findings[i].is_root_final)
            checker->questions[i] = question_about(checker->expectations[i].rule.root);
    ask(checker, is_final_inline, collect_node);
}

/* ---- Calls ---- */

/* Two calls whose offsets are not known need not be at one site, so they get 0. */
static uint64_t key_of_site(const inlay_table *table, inlay_node call, const inlay_entry *entry)
{
    bool is_known = !(entry->flags & INLAY_ANY_OFFSET) && entry->offset != INLAY_UNKNOWN_OFFSET;
    return is_known ? (uint64_t)inlay_node_parent(table, call) << 32 | entry->offset : 0;
}

static void list_guards(struct checker *checker)
{
    size_t capacity = 0;
    for (inlay_node node = 1; node < checker->node_count; node++) {
        inlay_entry entry = inlay_node_entry(checker->table, node);
        uint64_t site = key_of_site(checker->table, node, &entry);
        if (!site || !(entry.flags & INLAY_GUARDED) || !is_final_inline(checker, node))
            continue;
        checker->guards =
            memory_grow(checker->guards, checker->guard_count, &capacity, sizeof *checker->guards);
        checker->guards[checker->guard_count++] = (struct keyed){site, node};
    }
    keyed_sort(checker->guards, checker->guard_count);
}

/* A guard leaves the virtual call in place for other classes, which says nothing against its inline. */
static bool is_fallback_of_inline(struct checker *checker, inlay_node call, const char *callee)
{
    inlay_entry entry = inlay_node_entry(checker->table, call);
    if (entry.flags & INLAY_GUARDED || !(entry.flags & INLAY_FAILED))
        return false;
    uint64_t site = key_of_site(checker->table, call, &entry);
    for (size_t at = keyed_find(checker->guards, checker->guard_count, site);
         at < checker->guard_count && checker->guards[at].key == site; at++)
        if (scanner_matches(&checker->scanner, checker->guards[at].index, callee))
            return true;
    return false;
}

/* The callers of a dissolved root decided its refused calls again, so those count only if the root is named.
 */
static bool is_superseded(const struct checker *checker, inlay_node call, const inlay_rule *rule)
{
    return !rule->root && checker->fates[checker->scanner.roots[call]] == ROOT_IS_DISSOLVED &&
           !is_final_inline(checker, call);
}

/* The last rule has the first claim on a call. */
static void test_call(void *state, inlay_node call, const struct scan_match *matches, size_t count)
{
    struct checker *checker = state;
    uint32_t actual = is_final_inline(checker, call) ? INLAY_INLINE : INLAY_NOINLINE, claim = INLAY_UNLISTED;
    for (size_t i = 0; i < count; i++) {
        struct expectation *expectation = &checker->expectations[matches[i].rule];
        struct findings *findings = &checker->findings[matches[i].rule];
        if (is_superseded(checker, call, &expectation->rule))
            continue;
        if (!expectation->rule.guard && is_fallback_of_inline(checker, call, expectation->rule.callee))
            continue;
        if (claim == INLAY_UNLISTED)
            claim = expectation->rule.verdict;
        if (claim != expectation->rule.verdict) {
            findings->overruled++;
            continue;
        }
        expectation->calls++;
        findings->lack_signatures += matches[i].lacks_signature;
        if (actual != claim)
            add_node(expectation, call);
    }
}

static bool lacks_calls(const struct checker *checker, size_t i)
{
    return checker->findings[i].is_root_final && !checker->expectations[i].calls &&
           !checker->findings[i].overruled;
}

static void note_callee(void *state, inlay_node call, const struct scan_match *matches, size_t count)
{
    (void)call;
    struct checker *checker = state;
    for (size_t i = 0; i < count; i++) {
        checker->findings[matches[i].rule].is_callee_known = true;
        checker->questions[matches[i].rule].callee = NULL;
    }
}

static void find_calls(struct checker *checker)
{
    for (size_t i = 0; i < checker->count; i++)
        checker->questions[i] = checker->expectations[i].rule;
    ask(checker, is_final_call, test_call);

    for (size_t i = 0; i < checker->count; i++) {
        const inlay_rule *rule = &checker->expectations[i].rule;
        if (lacks_calls(checker, i) && (rule->has_offset || rule_has_path(rule)))
            checker->questions[i] =
                (inlay_rule){.callee = rule->callee, .root = rule->root, .verdict = rule->verdict};
    }
    ask(checker, is_final_call, collect_node);

    for (size_t i = 0; i < checker->count; i++)
        if (lacks_calls(checker, i))
            checker->questions[i] = question_about(checker->expectations[i].rule.callee);
    ask(checker, is_call, note_callee);
}

/* ---- Outcomes ---- */

static enum expectation_outcome outcome_of(const struct expectation *expectation,
                                           const struct findings *findings)
{
    if (!findings->is_root_final)
        return findings->is_root_compiled ? EXPECTATION_ROOT_UNOPTIMISED : EXPECTATION_ROOT_NOT_COMPILED;
    if (expectation->calls)
        return expectation->node_count ? EXPECTATION_BROKEN : EXPECTATION_HOLDS;
    if (findings->overruled)
        return EXPECTATION_OVERRULED;
    if (!findings->is_callee_known)
        return EXPECTATION_UNKNOWN_CALLEE;
    if (expectation->node_count)
        return EXPECTATION_OTHER_OFFSET;
    /* The call may be in another overload, or in the MoveNext of an async method. */
    if (expectation->unoptimised)
        return EXPECTATION_ROOT_UNOPTIMISED;
    /* The root was optimised and the callee exists, so this is no misspelling. */
    bool is_absent_as_expected = expectation->rule.root && expectation->rule.verdict == INLAY_NOINLINE;
    return is_absent_as_expected ? EXPECTATION_HOLDS : EXPECTATION_NO_CALL;
}

/* Adds the refused calls whose callees, when compiled or inlined elsewhere, make the call that is missing. */
static void trace_missing_call(struct checker *checker, struct expectation *expectation)
{
    struct scanner *scanner = &checker->scanner;
    const inlay_rule *rule = &expectation->rule;
    bool *leads_to_callee = memory_zeroed(checker->node_count, sizeof *leads_to_callee);
    for (inlay_node node = checker->node_count - 1; node > 0; node--)
        if (is_call(checker, node) && (leads_to_callee[node] || scanner_matches(scanner, node, rule->callee)))
            leads_to_callee[inlay_node_parent(checker->table, node)] = true;
    for (inlay_node node = 1; node < checker->node_count; node++)
        if (is_final_call(checker, node) && !is_final_inline(checker, node) &&
            leads_to_callee[method_body(scanner->recording, node)] &&
            (!rule->root || scanner_matches(scanner, scanner->roots[node], rule->root)))
            add_node(expectation, node);
    free(leads_to_callee);
}

/* A filter says which pattern matches nothing, and suggests others. */
static void suggest_names(struct checker *checker, struct filter filter)
{
    struct selection selection;
    filter_select(&filter, checker->scanner.recording, 1, &selection, checker->notes);
    selection_free(&selection);
}

/* Returns whether there was more to say. */
static bool explain(struct checker *checker, struct expectation *expectation)
{
    inlay_rule *rule = &expectation->rule;
    if (expectation->outcome == EXPECTATION_NO_CALL)
        trace_missing_call(checker, expectation);
    else if (expectation->outcome == EXPECTATION_UNKNOWN_CALLEE)
        suggest_names(checker, (struct filter){.callees = {&rule->callee, 1}});
    else if (expectation->outcome == EXPECTATION_ROOT_NOT_COMPILED)
        suggest_names(checker, (struct filter){.methods = {&rule->root, 1}});
    else
        return false;
    return true;
}

static bool was_tested(const struct expectation *expectation)
{
    return expectation->outcome == EXPECTATION_HOLDS || expectation->outcome == EXPECTATION_BROKEN;
}

/* A part is worth a report only if the whole was tested and it was not. Otherwise the whole says it all. */
static void judge(struct checker *checker, struct expectations *all)
{
    LOCAL_STRINGS(strings);
    struct expectation *whole = all->items;
    size_t explained = 0;
    for (size_t i = 0; i < all->count; i++) {
        struct expectation *it = &all->items[i];
        it->outcome = outcome_of(it, &checker->findings[i]);
        if (!it->item)
            whole = it;
        it->is_untested_item = it->item && was_tested(whole) && !was_tested(it);
        whole->has_untested_item |= it->is_untested_item;
        if (explained < EXPLAINED_AT_LENGTH && (!it->item || it->is_untested_item))
            explained += explain(checker, it);
        if (!it->item && checker->findings[i].lack_signatures)
            notes_add(checker->notes, "note: '%s' also chose %s whose signature the script does not give",
                      escaped(strings, it->rule.callee),
                      counted(strings, checker->findings[i].lack_signatures, "name"));
    }
    for (size_t i = 0; i < all->count; i++)
        all->failed += !all->items[i].item && !expectation_holds(&all->items[i]);
}

/* ---- The whole check ---- */

static struct expectations expectations_of(const inlay_table *rules, struct name_index *names)
{
    struct expectations all = {.rule_count = inlay_table_sizes(rules).rules};
    for (uint32_t i = 0; i < all.rule_count; i++) {
        inlay_rule rule = inlay_table_rule(rules, i);
        rule_parts_add(&all.parts, &rule, names);
    }
    all.count = all.parts.count;
    all.items = memory_zeroed(all.count, sizeof *all.items);
    for (size_t i = 0; i < all.count; i++)
        all.items[i] = (struct expectation){.rule = all.parts.items[i].rule, .item = all.parts.items[i].item};
    return all;
}

struct expectations expectations_check(const inlay_table *rules, struct method_index *recording,
                                       struct notes *notes)
{
    const inlay_table *table = recording->table;
    uint32_t node_count = inlay_table_sizes(table).nodes;
    struct checker checker = {
        .table = table,
        .node_count = node_count,
        .notes = notes,
        .is_final = compilations_final(table),
        .fates = nested_root_fates(table),
        .eligible = memory_zeroed(node_count, sizeof(bool)),
    };
    scanner_open(&checker.scanner, recording);
    for (inlay_node node = 1; node < node_count; node++)
        checker.is_final[node] = checker.is_final[checker.scanner.roots[node]];
    checker.is_never_optimised = roots_never_optimised(table, checker.is_final);
    list_guards(&checker);

    struct expectations all = expectations_of(rules, &checker.scanner.names);
    checker.expectations = all.items;
    checker.count = all.count;
    checker.findings = memory_zeroed(all.count, sizeof *checker.findings);
    checker.questions = memory_zeroed(all.count, sizeof *checker.questions);
    find_roots(&checker);
    find_calls(&checker);
    judge(&checker, &all);

    scanner_close(&checker.scanner);
    free(checker.is_final);
    free(checker.fates);
    free(checker.is_never_optimised);
    free(checker.eligible);
    free(checker.guards);
    free(checker.findings);
    free(checker.questions);
    return all;
}

bool expectation_holds(const struct expectation *expectation)
{
    return expectation->outcome == EXPECTATION_HOLDS && !expectation->has_untested_item;
}

void expectations_free(struct expectations *expectations)
{
    rule_parts_free(&expectations->parts);
    free(expectations->items);
}
