/* Site tracking and its guesses, against the orders in which .NET's JIT asks its questions. */
#include "scripted_jit.h"

#define ROOT (&jit.root)

TestSuite(sites, .init = jit_begin, .fini = jit_end, .timeout = 120);

/* ---- The first visit ---- */

Test(sites, calls_are_in_the_order_of_their_offsets_not_of_their_import)
{
    jit_import(ROOT, 20, 'A');
    jit_import(ROOT, 5, 'B');
    jit_import(ROOT, 10, 'A');
    expect_calls("B@5 waiting, A@10 waiting, A@20 waiting");
}

Test(sites, a_call_fails_early_before_or_after_its_body_is_fetched)
{
    jit_describe(jit_site(ROOT, 1), 'A');
    cr_expect_str_eq(jit_reject('A', "noinline")->reason, "noinline");

    jit_describe(jit_site(ROOT, 2), 'B');
    sites_visit_begun(&jit.sites, jit_method('B'));
    cr_expect_null(sites_candidate(&jit.sites));
    struct call *call = sites_body_fetched(&jit.sites, jit_method('B'));
    cr_expect_eq(sites_visit_ended(&jit.sites, jit_method('B'), RESULT_FAILED, "too large"), call);
    expect_calls("A@1 failed early, B@2 failed early");
}

Test(sites, an_early_failure_is_not_taken_for_the_expansion_of_an_earlier_candidate)
{
    jit_import(ROOT, 1, 'A');
    jit_describe(jit_site(ROOT, 2), 'A');
    jit_reject('A', "within a catch");
    expect_calls("A@1 waiting, A@2 failed early");
}

Test(sites, only_the_first_body_of_a_first_visit_makes_a_call)
{
    jit_describe(jit_site(ROOT, 1), 'A');
    cr_expect_null(sites_body_fetched(&jit.sites, jit_method('X')));
    sites_visit_begun(&jit.sites, jit_method('A'));
    struct call *call = sites_body_fetched(&jit.sites, jit_method('A'));
    cr_expect_null(sites_body_fetched(&jit.sites, jit_method('Y')));
    sites_visit_ended(&jit.sites, jit_method('A'), RESULT_CANDIDATE, NULL);
    cr_expect_null(sites_candidate(&jit.sites));

    jit_begin_expansion(call);
    cr_expect_null(sites_body_fetched(&jit.sites, jit_method('Z')));
    cr_expect_null(sites_candidate(&jit.sites));
    jit_end_expansion(call, RESULT_INLINED);
    expect_calls("A@1 inlined");
}

Test(sites, a_token_that_the_scan_resolved_is_not_the_site_of_the_next_call)
{
    sites_token_resolved(&jit.sites, &jit.query, jit_site(ROOT, 1));
    jit_accept('A');
    sites_token_resolved(&jit.sites, &jit.query, jit_site(ROOT, 2));
    sites_call_described(&jit.sites, &(struct token_query){0}, jit_method('B'));
    jit_accept('B');
    sites_token_resolved(&jit.sites, &jit.query, jit_site(ROOT, 3));
    jit_describe(NULL, 'C');
    jit_accept('C');
    expect_calls("A@? waiting, B@? waiting, C@? waiting");
}

Test(sites, the_token_of_a_constraint_does_not_lose_the_site)
{
    sites_token_resolved(&jit.sites, &jit.query, jit_site(ROOT, 6));
    sites_token_resolved(&jit.sites, &(struct token_query){0}, NULL);
    sites_call_described(&jit.sites, &jit.query, jit_method('A'));
    jit_accept('A');
    expect_calls("A@6 waiting");
}

Test(sites, a_site_serves_one_direct_call)
{
    jit_import(ROOT, 1, 'A');
    jit_accept('B');
    expect_calls("A@1 waiting, B@? waiting");
}

Test(sites, a_block_that_is_imported_again_supersedes_its_calls)
{
    struct site *site = jit_import(ROOT, 1, 'A')->site;
    jit_describe(site, 'A');
    struct call *again = jit_accept('A');
    cr_expect_eq(jit_expand_unnamed('A', RESULT_INLINED), again);
    expect_calls("A@1 superseded, A@1 inlined");
}

Test(sites, the_stale_site_of_an_intrinsic_is_not_used)
{
    jit_describe(jit_site(ROOT, 1), 'I');
    jit_import(ROOT, 2, 'A');
    jit_describe(jit_site(ROOT, 3), 'I');
    jit_expand_unnamed('A', RESULT_FAILED);
    jit_accept('B');
    expect_calls("A@2 failed late, B@? waiting");
}

Test(sites, a_delegates_constructor_keeps_the_site_and_is_not_guarded)
{
    jit_describe(jit_site(ROOT, 4), 'D');
    sites_visit_begun(&jit.sites, jit_method('C'));
    sites_attributes_asked(&jit.sites, jit_method('C'));
    sites_visit_ended(&jit.sites, jit_method('C'), RESULT_FAILED, "noinline");
    expect_calls("C@4 failed early");
}

Test(sites, an_indirect_call_and_a_report_with_no_visit_make_no_call)
{
    cr_expect_null(jit_reject(0, "target not direct"));
    cr_expect_null(sites_visit_ended(&jit.sites, jit_method('A'), RESULT_FAILED, "no visit"));
    cr_expect_null(jit_expand_unnamed('A', RESULT_INLINED));
    expect_calls("");
}

/* ---- Virtual calls ---- */

Test(sites, a_devirtualized_call_names_its_target)
{
    jit_describe(jit_site(ROOT, 1), 'V');
    jit_devirtualize('V', 'A');
    jit_accept('A');
    jit_describe(jit_site(ROOT, 2), 'V');
    jit_devirtualize('V', 'A');
    jit_reject('A', "within a catch");
    jit_describe(jit_site(ROOT, 3), 'V');
    jit_devirtualize('V', 'B');
    sites_unboxed(&jit.sites, jit_method('U'));
    jit_accept('U');
    expect_calls(
        "A@1 waiting devirtualized, A@2 failed early devirtualized, U@3 waiting devirtualized unboxed");
}

Test(sites, a_call_may_stay_virtual_although_its_target_was_resolved)
{
    jit_describe(jit_site(ROOT, 1), 'V');
    jit_devirtualize('V', 'A');
    jit_reject('V', "target not direct");
    expect_calls("V@1 failed early");
}

Test(sites, a_guarded_call_has_a_visit_for_each_likely_target)
{
    jit.runtime.inlines_after_late_devirtualization = true;
    jit_describe(jit_site(ROOT, 8), 'V');
    jit_devirtualize_without_token('V', 'A');
    jit_accept_guarded('V', 'A');
    jit_accept_guarded('V', 'V');
    sites_visit_begun(&jit.sites, jit_method('V'));
    sites_attributes_asked(&jit.sites, jit_method('B'));
    sites_visit_ended(&jit.sites, jit_method('V'), RESULT_FAILED, "noinline");
    jit_accept('C');
    expect_calls("A@8 waiting guarded, V@8 waiting guarded, B@8 failed early guarded, C@? waiting");
}

Test(sites, the_expansion_that_follows_a_guarded_call_is_not_another_target)
{
    jit_describe(jit_site(ROOT, 8), 'V');
    jit_accept_guarded('V', 'V');
    jit_expand_unnamed('V', RESULT_FAILED);
    expect_calls("V@8 failed late guarded");
}

/* ---- The second visit ---- */

Test(sites, a_tag_names_the_call_that_is_expanded)
{
    struct call *first = jit_import(ROOT, 1, 'A');
    jit_inline(jit_import(ROOT, 2, 'A'));
    expect_calls("A@1 waiting, A@2 inlined");
    jit_begin_expansion(first);
    cr_expect_str_eq(jit_end_expansion(first, RESULT_FAILED)->reason, "expanded");
    expect_calls("A@1 failed late, A@2 inlined");
}

Test(sites, an_alias_names_the_call_that_is_expanded_and_the_roots_own_does_not)
{
    jit_import(ROOT, 1, 'A');
    struct call *second = jit_import(ROOT, 2, 'A');
    sites_visit_begun(&jit.sites, jit_method('A'));
    sites_token_resolved(&jit.sites, &jit.query, jit_site(ROOT, 9));
    sites_token_resolved(&jit.sites, &jit.query, jit_site(second, 3));
    jit_end_expansion(second, RESULT_INLINED);
    expect_calls("A@1 waiting, A@2 inlined");
}

Test(sites, first_visits_nest_in_an_expansion_even_of_the_same_method)
{
    struct call *outer = jit_import(ROOT, 1, 'A');
    jit_begin_expansion(outer);
    struct call *inner = jit_import(outer, 2, 'B');
    jit_describe(jit_site(outer, 3), 'A');
    jit_reject('A', "recursive");
    jit_end_expansion(outer, RESULT_INLINED);
    jit_begin_expansion(inner);
    jit_import(inner, 4, 'C');
    jit_end_expansion(inner, RESULT_FAILED);
    expect_calls("A@1 inlined (B@2 failed late (C@4 waiting), A@3 failed early)");
}

Test(sites, an_exception_ends_an_expansion_and_the_visit_inside_it)
{
    struct call *outer = jit_import(ROOT, 1, 'A');
    struct call *next = jit_import(ROOT, 5, 'C');
    jit_begin_expansion(outer);
    jit_describe(jit_site(outer, 2), 'B');
    sites_visit_begun(&jit.sites, jit_method('B'));
    cr_expect_eq(jit_end_expansion(outer, RESULT_FAILED), outer);
    cr_expect_null(sites_body_fetched(&jit.sites, jit_method('X')));
    jit_inline(next);
    expect_calls("A@1 failed late, C@5 inlined");
}

Test(sites, a_call_with_no_token_belongs_to_the_innermost_body_in_the_code)
{
    struct call *first = jit_import(ROOT, 1, 'A');
    jit_begin_expansion(first);
    struct call *inner = jit_accept('B');
    jit_end_expansion(first, RESULT_INLINED);
    jit_reject('C', "noinline");
    jit_begin_expansion(inner);
    jit_end_expansion(inner, RESULT_FAILED);
    jit_reject('D', "noinline");
    expect_calls("A@1 inlined (B@? failed late, C@? failed early, D@? failed early)");
}

/* ---- Guessing which call was expanded ---- */

Test(sites, unnamed_expansions_go_by_offset)
{
    jit_import(ROOT, 11, 'A');
    jit_import(ROOT, 0, 'A');
    jit_import(ROOT, 5, 'A');
    jit_expand_unnamed('A', RESULT_INLINED);
    jit_expand_unnamed('A', RESULT_FAILED);
    expect_calls("A@0 inlined, A@5 failed late, A@11 waiting");
}

/* Inlines a call whose body has one candidate. */
static void inline_with_call(struct call *call, uint32_t offset, char callee, int result)
{
    jit_begin_expansion(call);
    jit_import(call, offset, callee);
    jit_end_expansion(call, result);
}

Test(sites, unnamed_expansions_go_depth_first_and_then_onward)
{
    jit_import(ROOT, 1, 'A');
    jit_import(ROOT, 3, 'A');
    inline_with_call(jit_import(ROOT, 2, 'B'), 50, 'A', RESULT_INLINED);
    jit_expand_unnamed('A', RESULT_INLINED);
    expect_calls("A@1 waiting, B@2 inlined (A@50 inlined), A@3 waiting");
    jit_expand_unnamed('A', RESULT_INLINED);
    expect_calls("A@1 waiting, B@2 inlined (A@50 inlined), A@3 inlined");
}

Test(sites, a_call_in_a_finished_body_is_the_last_guess_and_one_in_a_failed_body_is_none)
{
    jit_import(ROOT, 1, 'A');
    struct call *finished = jit_import(ROOT, 2, 'B');
    struct call *failed = jit_import(ROOT, 3, 'C');
    inline_with_call(finished, 0, 'A', RESULT_INLINED);
    inline_with_call(failed, 0, 'A', RESULT_FAILED);
    jit_expand_unnamed('A', RESULT_INLINED);
    expect_calls("A@1 inlined, B@2 inlined (A@0 waiting), C@3 failed late (A@0 waiting)");
    jit_expand_unnamed('A', RESULT_INLINED);
    cr_expect_null(jit_expand_unnamed('A', RESULT_INLINED));
    expect_calls("A@1 inlined, B@2 inlined (A@0 inlined), C@3 failed late (A@0 waiting)");
}

Test(sites, a_vetoed_call_is_not_the_one_that_was_inlined)
{
    jit_import(ROOT, 1, 'A')->veto = VETO_LATE;
    jit_import(ROOT, 2, 'A')->veto = VETO_LATE;
    jit_import(ROOT, 3, 'A');
    jit_expand_unnamed('A', RESULT_FAILED);
    jit_expand_unnamed('A', RESULT_INLINED);
    expect_calls("A@1 failed late, A@2 waiting, A@3 inlined");
}

/* ---- Late devirtualization ---- */

static struct call *devirtualize_late(char declared, char target)
{
    jit_devirtualize_without_token(declared, target);
    return jit_accept(target);
}

Test(sites, late_devirtualization_takes_the_next_virtual_site_after_the_last_inline)
{
    jit.runtime.inlines_after_late_devirtualization = true;
    jit_import_virtual(ROOT, 11, 'V');
    struct call *factory = jit_import(ROOT, 17, 'F');
    jit_import_virtual(ROOT, 20, 'W');
    jit_import_virtual(ROOT, 22, 'V');
    jit_import_virtual(ROOT, 30, 'V');
    jit_inline(factory);
    jit_inline(devirtualize_late('V', 'A'));
    devirtualize_late('V', 'B');
    expect_calls("V@11 failed early, F@17 inlined, W@20 failed early, V@22 superseded, "
                 "A@22 inlined devirtualized, V@30 superseded, B@30 waiting devirtualized");
}

Test(sites, late_devirtualization_with_no_virtual_site_has_an_unknown_offset)
{
    jit.runtime.inlines_after_late_devirtualization = true;
    devirtualize_late('V', 'A');
    expect_calls("A@? waiting devirtualized");
}

Test(sites, late_devirtualization_is_ignored_on_a_runtime_that_does_not_inline_after_it)
{
    jit_import(ROOT, 1, 'A');
    jit_import_virtual(ROOT, 2, 'V');
    jit_devirtualize_without_token('V', 'A');
    jit_expand_unnamed('A', RESULT_FAILED);
    expect_calls("A@1 failed late, V@2 failed early");
}

Test(sites, building_a_guard_is_not_late_devirtualization)
{
    jit.runtime.inlines_after_late_devirtualization = true;
    jit_describe(jit_site(ROOT, 8), 'V');
    jit_accept_guarded('V', 'A');
    jit_devirtualize_without_token('V', 'A');
    jit_expand_unnamed('A', RESULT_FAILED);
    expect_calls("A@8 failed late guarded");
}

Test(sites, late_devirtualization_of_a_guards_fallback_keeps_the_guarded_call)
{
    jit.runtime.inlines_after_late_devirtualization = true;
    jit_describe(jit_site(ROOT, 8), 'V');
    jit_inline(jit_accept_guarded('V', 'A'));
    devirtualize_late('V', 'B');
    expect_calls("A@8 inlined guarded, B@8 waiting devirtualized");
}
