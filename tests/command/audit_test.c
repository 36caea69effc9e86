/* The audit of journals that are written by hand. */
#include "base/memory.h"
#include "base/text.h"
#include "fake_module.h"
#include "lib/scripts.h"
#include "report/call_path.h"
#include "run/audit/replay_verdict.h"

#define MAIN                                                                                                 \
    "methods:\n"                                                                                             \
    "- name: Main()\n"                                                                                       \
    "  calls:\n"                                                                                             \
    "  - {name: Outer(), offset: 1, calls: [{name: Inner(), offset: 2}]}\n"                                  \
    "  - {name: Leaf(), offset: 3}\n"                                                                        \
    "  - {name: Cold(), offset: 4, inline: false}\n"
#define SMALL "methods:\n- {name: Main(), calls: [{name: Leaf(), offset: 3}]}\n"
#define RULES                                                                                                \
    "rules: [{callee: Hot, inline: true}, {callee: Leaf, inline: false}, {callee: Idle, inline: true}]\n"

static inlay_engine *engine;
static inlay_context hold;
static const inlay_table *script;
static struct journal journal;
static struct journals journals;
static struct audit audit;

static void tidy_up(void)
{
    audit_free(&audit);
    journals_free(&journals);
    inlay_end(hold);
    inlay_close(engine);
    leave_scratch();
}

TestSuite(audit, .init = enter_scratch, .fini = tidy_up, .timeout = 120);

static void replay(const char *text)
{
    engine = open_text(text, NULL);
    hold = inlay_begin(engine, (inlay_method){0}, 0);
    script = inlay_context_table(hold);
    fake_process_begin(&journal, "first");
}

/* The first entry with that name, or INLAY_NONE. */
static inlay_node listed(const char *name)
{
    for (inlay_node node = 1; node < inlay_table_sizes(script).nodes; node++)
        if (strcmp(inlay_node_entry(script, node).name, name) == 0)
            return node;
    return INLAY_NONE;
}

static void steps_to(inlay_node node)
{
    if (node == INLAY_SCRIPT)
        return;
    steps_to(inlay_node_parent(script, node));
    inlay_entry step = inlay_node_entry(script, node);
    fake_event(&journal, (struct event){.kind = CALL_STEP, .offset = step.offset}, step.name, NULL);
}

static void listed_call(uint16_t kind, const char *name, const char *reason)
{
    inlay_node node = listed(name);
    uint32_t offset = inlay_node_entry(script, node).offset;
    steps_to(inlay_node_parent(script, node));
    fake_event(&journal,
               (struct event){.kind = kind, .source = INLAY_BY_TREE, .node = node, .offset = offset}, name,
               reason);
}

static void honoured(const char *name)
{
    listed_call(CALL_HONOURED, name, "inlined");
}

/* A call at offset 9 of Main that the tree did not decide. */
static void other_call(uint16_t kind, const char *name, uint8_t source, uint32_t rule)
{
    struct event event = {.kind = kind, .source = source, .node = listed(name), .rule = rule, .offset = 9};
    fake_event(&journal, (struct event){.kind = CALL_STEP}, "Main()", NULL);
    fake_event(&journal, event, name, "because");
}

static void compiled(uint16_t kind, const char *name)
{
    fake_event(&journal, (struct event){.kind = kind, .node = listed(name)}, name, NULL);
}

static void small_main_as_listed(void)
{
    honoured("Leaf()");
    compiled(METHOD_OPTIMISED, "Main()");
}

static char *describe_findings(size_t counts[FINDING_KINDS])
{
    LOCAL_STRINGS(strings);
    static const char *const words[FINDING_KINDS] = {
        [FOUND_HONOURED] = "honoured",
        [FOUND_REFUSED] = "refused",
        [FOUND_ADDED] = "added",
        [FOUND_VETOED_BY_RULE] = "ruled out",
        [FOUND_VETOED_AS_UNLISTED] = "vetoed",
        [FOUND_UNREACHED] = "unreached",
        [FOUND_UNLISTED_METHOD] = "unlisted",
        [FOUND_UNCOMPILED_METHOD] = "uncompiled",
        [FOUND_UNOPTIMISED_METHOD] = "unoptimised",
    };
    struct text_stream text;
    FILE *out = text_stream_open(&text);
    for (size_t i = 0; i < audit.finding_count; i++) {
        fprintf(out, "%s: %s\n", words[audit.findings[i].kind], path_label(strings, &audit.findings[i].path));
        counts[audit.findings[i].kind]++;
    }
    return text_stream_close(&text);
}

enum verdict { FAILS, PASSES };

static struct replay_verdict verdict_of(const struct audit *of)
{
    struct run run = {
        .request = {.host = &(struct host){.dialect = &plain_dialect, .knows_own_methods = true},
                    .script = script},
        .audit = *of,
        .audited_script = engine};
    return replay_judge(&run, script);
}

/* The run has no journals to show its coverage, so that is left out. */
static bool passes(const struct audit *of)
{
    return !(verdict_of(of).faults & ~(unsigned)REPLAY_NOT_COVERED);
}

/* Ends the run and sets `audit`. An audit that is not verbose must count the same, and list nothing. */
static void expect_audit(enum verdict verdict, const char *findings)
{
    LOCAL_STRINGS(strings);
    fake_process_end(&journal);
    journals = read_journals();
    audit = audit_journals(&journals, engine, true);
    size_t counts[FINDING_KINDS] = {0};
    const char *found = strings_keep(strings, describe_findings(counts));
    cr_expect(strcmp(found, findings) == 0, "found\n%sand not\n%s", found, findings);
    cr_expect_arr_eq(audit.counts, counts, sizeof counts);
    cr_expect_eq(passes(&audit), verdict == PASSES);

    struct audit quiet = audit_journals(&journals, engine, false);
    cr_expect_arr_eq(quiet.counts, counts, sizeof counts);
    cr_expect(quiet.finding_count == 0 && passes(&quiet) == (verdict == PASSES));
    audit_free(&quiet);
}

static void expect_methods(size_t listed_methods, size_t matched, size_t differing)
{
    cr_expect(audit.listed_methods == listed_methods && audit.matched_methods == matched &&
                  audit.differing_methods == differing,
              "%zu listed, %zu matched, %zu differing", audit.listed_methods, audit.matched_methods,
              audit.differing_methods);
}

#define LEAF_HONOURED "honoured: Main() > Leaf() at 3\n"
#define LEAF_UNREACHED "unreached: Main() > Leaf() at 3\n"
#define OUTER_HONOURED "honoured: Main() > Outer() at 1\n"

Test(audit, passes_when_every_inline_is_honoured)
{
    replay(MAIN);
    honoured("Outer()");
    honoured("Inner()");
    small_main_as_listed();
    expect_audit(PASSES, OUTER_HONOURED "honoured: Main() > Outer() at 1 > Inner() at 2\n" LEAF_HONOURED);
    expect_methods(1, 1, 0);
    cr_expect(!audit.reason_count && !audit.namesakes);
}

Test(audit, groups_refusals_by_reason_and_counts_nothing_below_them)
{
    LOCAL_STRINGS(strings);
    replay(MAIN);
    listed_call(CALL_REFUSED, "Outer()", "too large");
    listed_call(CALL_REFUSED, "Leaf()", "has a loop");
    compiled(METHOD_OPTIMISED, "Main()");
    listed_call(CALL_REFUSED, "Outer()", "has a loop");
    small_main_as_listed();
    expect_audit(FAILS, "refused: Main() > Outer() at 1\nrefused: Main() > Leaf() at 3\n"
                        "refused: Main() > Outer() at 1\n" LEAF_HONOURED);
    expect_methods(1, 2, 2);
    cr_expect_str_eq(audit.findings[1].reason, "has a loop");
    cr_assert_eq(audit.reason_count, 2);
    cr_expect(audit.refusals[0].count == 1 && audit.refusals[1].count == 2);
    cr_expect_str_eq(audit.refusals[0].first.reason, "too large");
    cr_expect_str_eq(path_label(strings, &audit.refusals[1].first.path), "Main() > Leaf() at 3");
}

Test(audit, counts_only_the_top_of_an_unreached_subtree)
{
    replay(MAIN);
    small_main_as_listed();
    expect_audit(FAILS, LEAF_HONOURED "unreached: Main() > Outer() at 1\n");
}

Test(audit, finds_an_unreached_call_inside_an_inline)
{
    replay(MAIN);
    honoured("Outer()");
    small_main_as_listed();
    expect_audit(FAILS, OUTER_HONOURED LEAF_HONOURED "unreached: Main() > Outer() at 1 > Inner() at 2\n");
}

Test(audit, finds_an_unreached_call_that_has_no_offset)
{
    replay("methods: [{name: Main(), calls: [{name: Leaf(), offset: 0, inline: false}, {name: Leaf()}]}]");
    compiled(METHOD_OPTIMISED, "Main()");
    expect_audit(FAILS, "unreached: Main() > Leaf() at any offset\n");
}

Test(audit, judges_each_compilation_alone)
{
    replay(SMALL);
    small_main_as_listed();
    compiled(METHOD_OPTIMISED, "Main()");
    small_main_as_listed();
    expect_audit(FAILS, LEAF_HONOURED LEAF_UNREACHED LEAF_HONOURED);
    expect_methods(1, 3, 1);
}

Test(audit, carries_nothing_over_from_a_journal_that_ends_inside_a_method)
{
    replay(SMALL);
    honoured("Leaf()");
    steps_to(listed("Leaf()"));
    fake_process_end(&journal);
    fake_process_begin(&journal, "second");
    compiled(METHOD_OPTIMISED, "Other()");
    compiled(METHOD_OPTIMISED, "Main()");
    expect_audit(FAILS, LEAF_HONOURED "unlisted: Other()\n" LEAF_UNREACHED);
}

Test(audit, does_not_miss_duplicates_that_no_lookup_finds)
{
    replay("methods:\n"
           "- {name: Main(), calls: [{name: Leaf(), offset: 3}, {name: Leaf(), offset: 3}]}\n"
           "- {name: Main(), calls: [{name: Other(), offset: 5}]}\n");
    small_main_as_listed();
    expect_audit(PASSES, LEAF_HONOURED);
    expect_methods(2, 1, 0);
}

Test(audit, fails_on_an_added_inline)
{
    replay(SMALL);
    other_call(CALL_ADDED, "Extra()", INLAY_BY_UNLISTED_CALL, 0);
    small_main_as_listed();
    expect_audit(FAILS, "added: Main() > Extra() at 9\n" LEAF_HONOURED);
}

Test(audit, passes_with_a_call_that_was_vetoed_as_unlisted)
{
    replay(SMALL);
    other_call(CALL_VETOED, "Extra()", INLAY_BY_UNLISTED_CALL, 0);
    small_main_as_listed();
    expect_audit(PASSES, "vetoed: Main() > Extra() at 9\n" LEAF_HONOURED);
}

Test(audit, passes_with_methods_that_were_not_listed_or_not_compiled)
{
    replay(SMALL "- {name: Unused(), variant: tier1}\n");
    small_main_as_listed();
    fake_event(&journal, (struct event){.kind = METHOD_OPTIMISED, .variant = INLAY_VARIANT_TIER1}, "Other()",
               NULL);
    compiled(METHOD_NOT_YET_OPTIMISED, "Quick()");
    expect_audit(PASSES, LEAF_HONOURED "unlisted: Other() [tier1]\nuncompiled: Unused() [tier1]\n");
    expect_methods(2, 1, 0);
}

Test(audit, fails_if_no_listed_method_was_compiled)
{
    replay(SMALL);
    expect_audit(FAILS, "uncompiled: Main()\n");
    expect_methods(1, 0, 0);
}

Test(audit, passes_with_a_method_that_a_later_tier_might_have_optimised)
{
    replay(SMALL);
    compiled(METHOD_NOT_YET_OPTIMISED, "Main()");
    expect_audit(PASSES, "unoptimised: Main()\n");
}

Test(audit, remembers_that_a_method_was_optimised_once)
{
    replay(SMALL);
    compiled(METHOD_NOT_YET_OPTIMISED, "Main()");
    small_main_as_listed();
    compiled(METHOD_NOT_YET_OPTIMISED, "Main()");
    expect_audit(PASSES, LEAF_HONOURED);
    expect_methods(1, 3, 0);
}

Test(audit, fails_if_a_method_with_inlines_can_never_be_optimised)
{
    replay(SMALL "- {name: Plain(), calls: [{name: Cold(), inline: false}]}\n");
    compiled(METHOD_DEBUG, "Main()");
    compiled(METHOD_UNOPTIMISED, "Main()");
    compiled(METHOD_DEBUG, "Plain()");
    expect_audit(FAILS, "unoptimised: Main()\n");
    expect_methods(2, 3, 2);
}

Test(audit, counts_the_calls_of_each_rule)
{
    replay(RULES);
    other_call(CALL_HONOURED, "Hot()", INLAY_BY_RULE, 0);
    other_call(CALL_HONOURED, "Hot()", INLAY_BY_RULE, 0);
    other_call(CALL_REFUSED, "Hot()", INLAY_BY_RULE, 0);
    other_call(CALL_VETOED, "Leaf()", INLAY_BY_RULE, 1);
    compiled(METHOD_OPTIMISED, "Main()");
    expect_audit(FAILS, "honoured: Main() > Hot() at 9\nhonoured: Main() > Hot() at 9\n"
                        "refused: Main() > Hot() at 9\nruled out: Main() > Leaf() at 9\n");
    expect_methods(0, 0, 1);
    cr_expect(audit.rules[0].honoured == 2 && audit.rules[0].refused == 1);
    cr_expect(audit.rules[1].honoured == 1 && audit.rules[1].refused == 0);
    cr_expect(audit.rules[2].honoured == 0 && audit.rules[2].refused == 0);
}

Test(audit, passes_when_a_rule_vetoes_a_listed_inline)
{
    replay("rules: [{callee: Leaf, inline: false}]\n" SMALL);
    other_call(CALL_VETOED, "Leaf()", INLAY_BY_RULE, 0);
    compiled(METHOD_OPTIMISED, "Main()");
    expect_audit(PASSES, "ruled out: Main() > Leaf() at 9\n");
}

Test(audit, fails_if_only_some_rules_decided_a_call)
{
    replay(RULES);
    other_call(CALL_HONOURED, "Hot()", INLAY_BY_RULE, 0);
    compiled(METHOD_OPTIMISED, "Main()");
    expect_audit(FAILS, "honoured: Main() > Hot() at 9\n");
    cr_expect_eq(verdict_of(&audit).unused_patterns, 2);
}

Test(audit, of_rules_alone_fails_if_none_decided_a_call)
{
    replay(RULES);
    compiled(METHOD_OPTIMISED, "Main()");
    expect_audit(FAILS, "");
}

Test(audit, of_a_script_that_asks_for_nothing_passes)
{
    replay("methods: []");
    compiled(METHOD_OPTIMISED, "Main()");
    expect_audit(PASSES, "");
}

static void namesake(const char *name, uint32_t more_flags)
{
    struct event event = {.kind = METHOD_OPTIMISED, .flags = METHOD_HAS_NAMESAKE | more_flags};
    fake_event(&journal, event, name, NULL);
}

Test(audit, passes_with_namesakes_that_may_be_overloads)
{
    replay(SMALL);
    small_main_as_listed();
    namesake("A()", 0);
    expect_audit(PASSES, LEAF_HONOURED "unlisted: A()\n");
    cr_expect(audit.namesakes == 1 && !audit.first_renumbered);
}

Test(audit, fails_on_a_renumbered_method)
{
    replay(SMALL);
    small_main_as_listed();
    namesake("A()", 0);
    namesake("B()", METHOD_IS_RENUMBERED);
    namesake("C()", METHOD_IS_RENUMBERED);
    expect_audit(FAILS, LEAF_HONOURED "unlisted: A()\nunlisted: B()\nunlisted: C()\n");
    cr_expect_eq(audit.namesakes, 3);
    cr_expect_str_eq(audit.first_namesake, "A()");
    cr_expect_str_eq(audit.first_renumbered, "B()");
}

Test(audit, ignores_the_number_of_a_node_or_rule_that_the_script_lacks)
{
    replay(RULES SMALL);
    inlay_sizes sizes = inlay_table_sizes(script);
    other_call(CALL_HONOURED, "Hot()", INLAY_BY_RULE, sizes.rules);
    fake_event(&journal, (struct event){.kind = METHOD_OPTIMISED, .node = sizes.nodes}, "Odd()", NULL);
    expect_audit(FAILS, "honoured: Main() > Hot() at 9\nunlisted: Odd()\nuncompiled: Main()\n");
    cr_expect_eq(verdict_of(&audit).unused_patterns, sizes.rules);
}
