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

static const char *quiet_name(void *user, void *method, bool signature)
{
    (void)user, (void)signature;
    return method == host_call(ROOT).handle ? "Root" : "Callee";
}

static void expect_log(uint64_t flags, uint32_t il_size, inlay_facts facts, const char *events)
{
    struct host host = {.policy = {.flags = flags,
                                   .unlisted_methods = INLAY_FALLBACK_LEGACY,
                                   .name = quiet_name,
                                   .log = host_log,
                                   .never_inline = host_never_inline}};
    host_start(&host, NULL);
    inlay_call call = host_call(2);
    call.il_size = il_size;
    inlay_attempt attempt = host_attempt_call(&host, NULL, call);
    inlay_attempt_decide(&attempt, &facts);
    inlay_attempt_report(&attempt, "test");
    host_expect_events(&host, events);
    host_stop(&host);
}

#define ESTIMATE(size)                                                                                       \
    "INLINER: estimate for 'Callee' is " #size ", threshold 450 = call size 85 * multiplier 5.3\n"
#define RESULT(decision, reason)                                                                             \
    "INLINER: during 'test' result '" decision "' reason '" reason "' for 'Root' calling 'Callee'\n"
#define MARK(reason) "INLINER: marking 'Callee' as never to be inlined, reason '" reason "'\nnever 2\n"

Test(policy_report, only_a_verbose_log_has_the_estimate_and_the_mark)
{
    inlay_facts facts = {.flags = INLAY_FACT_HAS_THIS | INLAY_FACT_PROMOTABLE,
                         .frequency = INLAY_FREQUENCY_BORING,
                         .extra_multiplier = 1,
                         .callee_size = 451,
                         .basic_blocks = 6};
    expect_log(INLAY_VERBOSE_LOG, 17, facts,
               ESTIMATE(451) RESULT("failed this call site", "unprofitable inline"));
    facts.callee_size = 450;
    expect_log(INLAY_VERBOSE_LOG, 17, facts,
               ESTIMATE(450) RESULT("failed this callee", "too many basic blocks")
                   MARK("too many basic blocks"));
    expect_log(0, 17, facts, RESULT("failed this callee", "too many basic blocks") "never 2\n");
    expect_log(INLAY_VERBOSE_LOG, 101, facts,
               RESULT("failed this callee", "too many il bytes") MARK("too many il bytes"));
    expect_log(INLAY_VERBOSE_LOG, 16, (inlay_facts){.flags = INLAY_FACT_NO_RETURN},
               RESULT("failed this callee", "does not return"));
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
