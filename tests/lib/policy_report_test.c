/* What the host's callbacks hear. */
#include "policy_host.h"

#define SCRIPT FOREST("", METHOD("", INLINED(2, "", INLINED(3, "", ""))))

Test(policy_report, each_decided_attempt_is_reported_once_with_its_immediate_caller)
{
    struct host host = {.policy.report = host_report};
    host_start(&host, SCRIPT);
    inlay_attempt parent = host_attempt(&host, NULL, 2);
    inlay_attempt child = host_attempt(&host, &parent, 3);
    inlay_attempt_decide(&child, NULL);
    host_finish(&child, INLAY_SUCCESS, NULL);
    inlay_attempt_report(&child, "again");
    host_finish(&parent, INLAY_CANDIDATE, "not decided");
    host_expect_events(&host, "report 2 calling 3: 2 accepted by log replay\n");

    inlay_call forced = host_call(4);
    forced.flags = INLAY_FORCE_INLINE;
    inlay_attempt overruled = host_attempt_call(&host, NULL, forced);
    inlay_attempt_decide(&overruled, NULL);
    inlay_attempt_report(&overruled, "test");
    host_expect_events(&host, "report 1 calling 4: 3 rejected by log replay (forced)\n");
    host_stop(&host);
}

Test(policy_report, a_suppressed_report_calls_nothing_then_or_later)
{
    struct host host = {
        .policy = {.report = host_report, .log = host_log, .never_inline = host_never_inline}};
    host_start(&host, SCRIPT);
    inlay_attempt attempt = host_attempt(&host, NULL, 2);
    inlay_attempt_note(&attempt, INLAY_NEVER, "has no body", NULL);
    inlay_attempt_report(&attempt, NULL);
    inlay_attempt_report(&attempt, "test");
    host_expect_events(&host, "");
    host_stop(&host);
}

Test(policy_report, the_log_line)
{
    struct host host = {.policy = {.log = host_log, .name = host_name}};
    host_start(&host, SCRIPT);
    inlay_attempt attempt = host_attempt(&host, NULL, 2);
    host_finish(&attempt, INLAY_SUCCESS, "fine");
    host_expect_events(&host,
                       "signature 1\nsignature 2\nINLINER: during 'test' result 'success' reason 'fine' "
                       "for 'Demo.App:M1(int):int' calling 'Demo.App:M2(int):int'\n");
    attempt = host_attempt(&host, NULL, 2);
    host_finish(&attempt, INLAY_FAILURE, "two\nlines");
    host_expect_events(&host, "signature 1\nname 2\nINLINER: during 'test' result 'failed this call site' "
                              "reason 'two\\x0alines' for 'Demo.App:M1(int):int' calling 'Demo.App:M2'\n");
    attempt = host_attempt_call(&host, NULL, (inlay_call){0});
    host_finish(&attempt, INLAY_CANDIDATE, NULL);
    host_expect_events(&host, "signature 1\nINLINER: during 'test' result 'candidate' reason 'n/a' "
                              "for 'Demo.App:M1(int):int' calling 'n/a'\n");
    attempt = host_attempt_prejit(&host);
    host_finish(&attempt, INLAY_NEVER, "big");
    host_expect_events(&host, "signature 1\nINLINER: during 'test' result 'failed this callee' reason 'big' "
                              "for 'n/a' calling 'Demo.App:M1(int):int'\n");
    host_stop(&host);
}

Test(policy_report, which_failures_bar_the_callee)
{
    static const struct {
        const char *script;
        inlay_decision decision;
        const char *reason, *events;
    } cases[] = {
        {SCRIPT, INLAY_NEVER, "has exception handling", "never 2\n"},
        {SCRIPT, INLAY_NEVER, NULL, "never 2\n"},
        {SCRIPT, INLAY_FAILURE, "recursive", ""},
        {SCRIPT, INLAY_NEVER, "noinline per IL/cached result", ""},
        {SCRIPT, INLAY_NEVER, "does not return", ""},
        {SCRIPT, INLAY_NEVER, "unprofitable inline", ""},
        {NULL, INLAY_NEVER, "unprofitable inline", "never 2\n"},
        {NULL, INLAY_NEVER, "does not return", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct host host = {.policy.never_inline = host_never_inline};
        host_start(&host, cases[i].script);
        inlay_attempt known = host_attempt(&host, NULL, 2);
        inlay_attempt unknown = host_attempt_call(&host, NULL, (inlay_call){0});
        host_finish(&known, cases[i].decision, cases[i].reason);
        host_finish(&unknown, cases[i].decision, cases[i].reason);
        host_expect_events(&host, cases[i].events);
        host_stop(&host);
    }
}

static void expect_model_to_bar(const char *script, const char *events)
{
    struct host host = {.policy = {.never_inline = host_never_inline,
                                   .unlisted_methods = INLAY_FALLBACK_LEGACY,
                                   .unlisted_calls = INLAY_FALLBACK_LEGACY}};
    host_start(&host, script);
    inlay_attempt attempt = host_attempt(&host, NULL, 3);
    cr_expect_eq(inlay_attempt_decide(&attempt, &(inlay_facts){.max_stack = 17}), INLAY_NEVER);
    inlay_attempt_report(&attempt, "test");
    host_expect_events(&host, events);
    host_stop(&host);
}

Test(policy_report, the_model_cannot_bar_a_callee_that_a_script_may_want)
{
    expect_model_to_bar(NULL, "never 3\n");
    expect_model_to_bar(SCRIPT, "");
}

Test(policy_report, a_rejected_prejit_root_is_barred)
{
    struct host host = {.policy = {.never_inline = host_never_inline, .report = host_report}};
    host_start(&host, FOREST("", METHOD(ELEMENT(PrejitDecision, "failed this callee"), "")));
    inlay_attempt attempt = host_attempt_prejit(&host);
    inlay_attempt_decide(&attempt, NULL);
    inlay_attempt_report(&attempt, "test");
    host_expect_events(&host, "never 1\nreport -1 calling 1: 4 rejected by log replay\n");
    host_stop(&host);
}
