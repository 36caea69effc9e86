/* Where a site's verdict comes from: rules, the tree and the fallbacks. */
#include "policy_host.h"
#include "table/layout.h"

#define CALLS(fallback) ELEMENT(UnlistedCalls, fallback)
#define RULES(rules) ELEMENT(Rules, rules)

static inlay_outcome preview(struct host *host, const inlay_attempt *parent, uint32_t token)
{
    inlay_call call = host_call(token);
    return inlay_attempt_preview(&host->compilation, parent, &call);
}

/* Asks both ways, which must agree. */
static inlay_outcome ask(struct host *host, const inlay_attempt *parent, uint32_t token)
{
    inlay_outcome early = preview(host, parent, token);
    inlay_attempt attempt = host_attempt(host, parent, token);
    inlay_outcome outcome = inlay_attempt_outcome(&attempt);
    cr_expect(early.verdict == outcome.verdict && early.source == outcome.source &&
              early.rule == outcome.rule && early.fallback == outcome.fallback &&
              early.flags == outcome.flags && early.decision == INLAY_UNDECIDED);
    return outcome;
}

static void expect_verdict(inlay_outcome outcome, uint32_t verdict, inlay_source source)
{
    cr_expect_eq(outcome.verdict, verdict, "verdict %u, not %u", outcome.verdict, verdict);
    cr_expect_eq(outcome.source, source, "source %d, not %d", outcome.source, source);
}

static void expect_fallback(inlay_outcome outcome, inlay_fallback fallback, inlay_source source)
{
    static const uint32_t verdicts[] = {[INLAY_FALLBACK_NOINLINE] = INLAY_NOINLINE,
                                        [INLAY_FALLBACK_HOST] = INLAY_UNLISTED,
                                        [INLAY_FALLBACK_INLINE] = INLAY_INLINE,
                                        [INLAY_FALLBACK_LEGACY] = INLAY_UNLISTED};
    cr_expect_eq(outcome.fallback, fallback, "fallback %d, not %d", outcome.fallback, fallback);
    expect_verdict(outcome, verdicts[fallback], source);
}

Test(policy_verdict, the_tree_gives_contexts_and_marks)
{
    struct host host = {0};
    host_start(&host, FOREST("", METHOD("", INLINED(2, ELEMENT(CollectData, "1"),
                                                    REFUSED(3, ELEMENT(Reason, "why"))))));
    cr_expect_eq(host.root.verdict, INLAY_INLINE);
    cr_expect_eq(ask(&host, NULL, 2).flags, INLAY_COLLECT_DATA);
    inlay_attempt parent = host_attempt(&host, NULL, 2);
    inlay_outcome child = ask(&host, &parent, 3);
    expect_verdict(child, INLAY_NOINLINE, INLAY_BY_TREE);
    cr_expect_eq(child.flags, 0);
    cr_expect_str_eq(
        inlay_node_entry(inlay_context_table(child.context), inlay_context_node(child.context)).reason,
        "why");
    expect_fallback(ask(&host, NULL, 3), INLAY_FALLBACK_NOINLINE, INLAY_BY_UNLISTED_CALL);
    host_stop(&host);
}

static void state(struct buffer *script, const char *element, inlay_fallback fallback)
{
    if (fallback)
        inl_buffer_printf(script, "<%s>%s</%s>", element, inlay_fallback_text(fallback), element);
}

static inlay_fallback first_stated(inlay_fallback first, inlay_fallback second)
{
    return first ? first : second;
}

static void expect_precedence(bool strict, inlay_fallback node, inlay_fallback option, inlay_fallback own)
{
    struct buffer script = {0};
    inl_buffer_text(&script, "<InlineForest>");
    state(&script, "UnlistedCalls", own);
    state(&script, "UnlistedMethods", option);
    inl_buffer_text(&script, "<Methods><Method><Token>0x1</Token>");
    state(&script, "UnlistedCalls", node);
    inl_buffer_text(&script, "</Method></Methods></InlineForest>");

    /* Methods get the same two settings the other way round, so that a mix-up of the two kinds shows. */
    for (uint32_t root = ROOT; root <= ROOT + 1; root++) {
        struct host host = {.policy = {.flags = strict ? INLAY_STRICT : 0,
                                       .unlisted_calls = option,
                                       .unlisted_methods = own}};
        host_start_root(&host, inl_buffer_string(&script), host_call(root));
        inlay_fallback stated =
            root == ROOT ? first_stated(node, first_stated(option, own)) : first_stated(own, option);
        inlay_fallback expected =
            strict ? INLAY_FALLBACK_NOINLINE : first_stated(stated, INLAY_FALLBACK_NOINLINE);
        inlay_source source = root == ROOT ? INLAY_BY_UNLISTED_CALL : INLAY_BY_UNLISTED_METHOD;
        expect_fallback(ask(&host, NULL, 3), expected, source);
        inlay_attempt parent = host_attempt(&host, NULL, 3);
        expect_fallback(ask(&host, &parent, 4), expected, source);
        host_stop(&host);
    }
    inl_buffer_free(&script);
}

Test(policy_verdict, every_fallback_in_every_place)
{
    for (unsigned i = 0; i < 2 * 5 * 5 * 5; i++)
        expect_precedence(i / 125, i / 25 % 5, i / 5 % 5, i % 5);
}

Test(policy_verdict, a_stated_fallback_does_not_reach_into_listed_calls)
{
    struct host host = {0};
    host_start(&host, FOREST(CALLS("legacy"),
                             METHOD(CALLS("inline"), INLINED(2, "", INLINED(3, CALLS("jit"), "")))));
    inlay_attempt outer = host_attempt(&host, NULL, 2);
    inlay_attempt inner = host_attempt(&host, &outer, 3);
    expect_fallback(ask(&host, NULL, 9), INLAY_FALLBACK_INLINE, INLAY_BY_UNLISTED_CALL);
    expect_fallback(ask(&host, &outer, 9), INLAY_FALLBACK_LEGACY, INLAY_BY_UNLISTED_CALL);
    expect_fallback(ask(&host, &inner, 9), INLAY_FALLBACK_HOST, INLAY_BY_UNLISTED_CALL);
    host_stop(&host);
}

Test(policy_verdict, with_no_engine_the_host_decides)
{
    struct host host = {0};
    host_start(&host, NULL);
    cr_expect_eq(host.root.verdict, INLAY_UNLISTED);
    expect_fallback(ask(&host, NULL, 2), INLAY_FALLBACK_HOST, INLAY_BY_UNLISTED_METHOD);
    host_stop(&host);
}

Test(policy_verdict, the_last_matching_rule_beats_the_tree)
{
    struct host host = {.policy.name = host_name};
    host_start(&host, FOREST(RULES(RULE("App:M?", "", "noinline") RULE("M3", "", "inline")
                                       RULE("M4", ELEMENT(Offset, "41"), "inline")
                                           RULE("M5", ELEMENT(Offset, "50"), "inline")
                                               RULE("M6", ELEMENT(Root, "M2"), "inline")
                                                   RULE("M7", ELEMENT(Root, "M1"), "inline")),
                             METHOD("", INLINED(2, "", "") REFUSED(3, ""))));
    static const uint32_t winning_rule[] = {[2] = 0, [3] = 1, [4] = 0, [5] = 3, [6] = 0, [7] = 5};
    for (uint32_t token = 2; token <= 7; token++) {
        inlay_outcome outcome = ask(&host, NULL, token);
        expect_verdict(outcome, winning_rule[token] ? INLAY_INLINE : INLAY_NOINLINE, INLAY_BY_RULE);
        cr_expect_eq(outcome.rule, winning_rule[token]);
        cr_expect_eq(outcome.fallback, INLAY_FALLBACK_UNSTATED);
    }
    cr_expect_eq(ask(&host, NULL, 2).context.verdict, INLAY_INLINE);
    expect_fallback(ask(&host, NULL, 0), INLAY_FALLBACK_NOINLINE, INLAY_BY_UNLISTED_CALL);
    host_stop(&host);
}

Test(policy_verdict, rules_apply_at_depth_and_in_unlisted_methods_even_when_strict)
{
    struct host host = {.policy = {.name = host_name, .flags = INLAY_STRICT}};
    host_start(&host, FOREST(RULES(RULE("M2", "", "inline")), ""));
    inlay_attempt parent = host_attempt(&host, NULL, 2);
    expect_verdict(ask(&host, &parent, 2), INLAY_INLINE, INLAY_BY_RULE);
    expect_fallback(ask(&host, &parent, 3), INLAY_FALLBACK_NOINLINE, INLAY_BY_UNLISTED_METHOD);
    host_stop(&host);
}

Test(policy_verdict, a_forced_call_leaves_its_own_calls_to_the_host)
{
    struct host host = {.policy = {.name = host_name, .flags = INLAY_ATTRIBUTE_WINS}};
    host_start(&host,
               FOREST(RULES(RULE("M2", "", "inline") RULE("M3", "", "inline") RULE("M4", "", "inline")),
                      METHOD("", INLINED(2, "", INLINED(8, "", "")) REFUSED(3, ""))));
    for (uint32_t token = 3; token <= 5; token++) {
        inlay_call call = host_call(token);
        call.flags = token == 5 ? INLAY_FORCE_INLINE : 0;
        inlay_attempt forced = host_attempt_call(&host, NULL, call);
        inlay_attempt inside = host_attempt(&host, &forced, 8);
        expect_fallback(ask(&host, &forced, 9), INLAY_FALLBACK_HOST, INLAY_BY_UNLISTED_CALL);
        expect_fallback(ask(&host, &inside, 9), INLAY_FALLBACK_HOST, INLAY_BY_UNLISTED_CALL);
    }
    inlay_attempt inlined_anyway = host_attempt(&host, NULL, 2);
    expect_verdict(ask(&host, &inlined_anyway, 8), INLAY_INLINE, INLAY_BY_TREE);
    expect_fallback(ask(&host, &inlined_anyway, 9), INLAY_FALLBACK_NOINLINE, INLAY_BY_UNLISTED_CALL);
    host_stop(&host);
}

Test(policy_verdict, no_name_is_asked_for_without_need)
{
    struct host host = {.policy.name = host_name};
    host_start(&host, FOREST("", METHOD("", INLINED(2, "", ""))));
    expect_verdict(ask(&host, NULL, 2), INLAY_INLINE, INLAY_BY_TREE);
    expect_verdict(ask(&host, NULL, 3), INLAY_NOINLINE, INLAY_BY_UNLISTED_CALL);
    host_expect_events(&host, "");
    host_stop(&host);
}

Test(policy_verdict, a_rule_asks_for_a_signature_only_if_the_rest_fits)
{
    struct host host = {.policy.name = host_name};
    host_start(&host,
               FOREST(RULES(RULE("App:M2(int)", "", "inline") RULE("App:M3(long)", "", "inline")), ""));
    expect_verdict(preview(&host, NULL, 2), INLAY_INLINE, INLAY_BY_RULE);
    host_expect_events(&host, "name 2\nsignature 2\n");
    expect_verdict(preview(&host, NULL, 3), INLAY_UNLISTED, INLAY_BY_UNLISTED_METHOD);
    host_expect_events(&host, "name 3\nsignature 3\n");
    expect_verdict(preview(&host, NULL, 4), INLAY_UNLISTED, INLAY_BY_UNLISTED_METHOD);
    host_expect_events(&host, "name 4\n");
    host_stop(&host);
}

Test(policy_verdict, a_script_of_names_gets_its_hashes)
{
    struct host host = {.policy.name = host_name};
    host_start(&host,
               FOREST("",
                      "<Method><Name>Demo.App:M1(int):int</Name><Inlines><Inline>"
                      "<Name>Demo.App:M2(int):int</Name><Offset>20</Offset></Inline></Inlines></Method>"));
    cr_expect_eq(host.root.verdict, INLAY_INLINE);
    expect_verdict(preview(&host, NULL, 2), INLAY_INLINE, INLAY_BY_TREE);
    expect_verdict(preview(&host, NULL, 3), INLAY_NOINLINE, INLAY_BY_UNLISTED_CALL);
    host_expect_events(&host, "signature 1\nsignature 2\n");
    host_stop(&host);
}

/* With the directories hidden, a walk over them would crash. Lookups have their own pointer to them. */
Test(policy_verdict, beginning_a_compilation_walks_no_directory)
{
    struct host host = {.policy.name = host_name};
    host_start(&host, FOREST("", METHOD("", ELEMENT(Inline, ELEMENT(Id, "2")))));
    inlay_table *table = (inlay_table *)inlay_context_table(host.root);
    struct span directories = table->sections[SECTION_DIRECTORIES];
    table->sections[SECTION_DIRECTORIES].data = NULL;
    struct host inner = {.policy = host.policy};
    host_start(&inner, NULL);
    cr_expect_gt(inlay_table_sizes(table).id_bytes, table->sections[SECTION_IDS].size);
    inlay_compilation_abandon(&inner.compilation);
    table->sections[SECTION_DIRECTORIES] = directories;
    host_stop(&host);
}

Test(policy_verdict, a_compilation_outlives_its_engine_and_may_nest)
{
    struct host outer = {0};
    host_start(&outer, FOREST("", METHOD("", INLINED(2, "", ""))));
    struct host inner = {.policy = outer.policy};
    host_start_root(&inner, NULL, host_call(2));
    expect_verdict(ask(&inner, NULL, 2), INLAY_NOINLINE, INLAY_BY_UNLISTED_METHOD);
    host_stop(&inner); /* closes the engine */
    expect_verdict(ask(&outer, NULL, 2), INLAY_INLINE, INLAY_BY_TREE);
    cr_expect_eq(inlay_compilation_end(&outer.compilation, NULL), INLAY_OK);
    cr_expect_eq(inlay_compilation_end(&outer.compilation, NULL), INLAY_ERROR_MISUSE);
    inlay_compilation_abandon(&outer.compilation);
    inlay_compilation_abandon(&(inlay_compilation){0});
    inlay_compilation_abandon(NULL);
}
