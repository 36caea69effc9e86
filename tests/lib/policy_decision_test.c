/* The states of an attempt, and how verdicts become decisions. */
#include "policy_host.h"

#define SCRIPT FOREST("", METHOD("", INLINED(2, "", "") REFUSED(3, "")))

/* A row for each decision noted, and a column for each state: it Moves, is Ignored, or is an Error. */
static void expect_transitions(bool prejit, const char *reason, const char *const table[5])
{
    struct host host = {0};
    host_start(&host, NULL);
    for (inlay_decision noted = INLAY_UNDECIDED; noted <= INLAY_NEVER; noted++) {
        for (inlay_decision state = INLAY_UNDECIDED; state <= INLAY_NEVER; state++) {
            inlay_attempt attempt = prejit ? host_attempt_prejit(&host) : host_attempt(&host, NULL, 2);
            const char *first = state == INLAY_UNDECIDED ? NULL : "first";
            if (first)
                cr_assert_eq(inlay_attempt_note(&attempt, state, first, NULL), INLAY_OK);
            char cell = table[noted][state];
            cr_expect_eq(inlay_attempt_note(&attempt, noted, reason, NULL),
                         cell == 'E' ? INLAY_ERROR_MISUSE : INLAY_OK, "noting %d in state %d", noted, state);
            expect_state(&attempt, cell == 'M' ? noted : state, cell == 'M' && reason ? reason : first);
        }
    }
    host_stop(&host);
}

Test(policy_decision, every_transition)
{
    const char *const table[] = {"EEEEE", "MMEII", "MMIEE", "MMEEE", "MMEEE"};
    expect_transitions(false, "second", table);
    expect_transitions(false, NULL, table);
}

Test(policy_decision, too_many_locals_may_follow_a_failure)
{
    expect_transitions(false, "too many locals",
                       (const char *[]){"EEEEE", "MMEII", "MMIEE", "MMEIE", "MMEEE"});
}

Test(policy_decision, a_prejit_root_may_fail_twice)
{
    expect_transitions(true, "second", (const char *[]){"EEEEE", "MMEII", "MMIEE", "MMEIE", "MMEEI"});
}

Test(policy_decision, misuse_is_explained_and_changes_nothing)
{
    struct host host = {0};
    host_start(&host, SCRIPT);
    inlay_error error;
    inlay_attempt attempt = host_attempt(&host, NULL, 2);
    cr_expect_eq(inlay_attempt_note(&attempt, (inlay_decision)5, "odd", &error), INLAY_ERROR_MISUSE);
    cr_expect_str_eq(error.message, "cannot note decision 5");
    inlay_attempt_report(&attempt, "test");
    cr_expect_eq(inlay_attempt_note(&attempt, INLAY_SUCCESS, "late", &error), INLAY_ERROR_MISUSE);
    cr_expect_str_eq(error.message, "cannot note 'success' after the report");
    cr_expect_eq(inlay_attempt_decide(&attempt, NULL), INLAY_UNDECIDED);
    expect_state(&attempt, INLAY_UNDECIDED, NULL);

    attempt = host_attempt(&host, NULL, 3);
    inlay_attempt_decide(&attempt, NULL);
    cr_expect_eq(inlay_attempt_note(&attempt, INLAY_SUCCESS, NULL, &error), INLAY_ERROR_MISUSE);
    cr_expect_str_eq(error.message, "cannot note 'success' after 'failed this call site'");
    host_stop(&host);
}

Test(policy_decision, replay_accepts_inlines_and_fails_only_the_site)
{
    struct host host = {0};
    host_start(&host, SCRIPT);
    inlay_attempt attempt = host_attempt(&host, NULL, 2);
    cr_expect_eq(inlay_attempt_decide(&attempt, NULL), INLAY_CANDIDATE);
    host_finish(&attempt, INLAY_SUCCESS, NULL);
    expect_state(&attempt, INLAY_SUCCESS, "accepted by log replay");
    for (uint32_t refused_or_unlisted = 3; refused_or_unlisted <= 4; refused_or_unlisted++) {
        attempt = host_attempt(&host, NULL, refused_or_unlisted);
        cr_expect_eq(inlay_attempt_decide(&attempt, NULL), INLAY_FAILURE);
        expect_state(&attempt, INLAY_FAILURE, "rejected by log replay");
    }
    host_stop(&host);
}

Test(policy_decision, a_script_cannot_undo_a_fatal_observation)
{
    struct host host = {0};
    host_start(&host, SCRIPT);
    for (inlay_decision fatal = INLAY_FAILURE; fatal <= INLAY_NEVER; fatal++) {
        inlay_attempt attempt = host_attempt(&host, NULL, 2);
        inlay_attempt_note(&attempt, fatal, "illegal", NULL);
        cr_expect_eq(inlay_attempt_decide(&attempt, NULL), fatal);
        expect_state(&attempt, fatal, "illegal");
    }
    host_stop(&host);
}

Test(policy_decision, the_host_keeps_what_is_left_to_it)
{
    for (inlay_fallback fallback = INLAY_FALLBACK_HOST; fallback <= INLAY_FALLBACK_LEGACY; fallback += 2) {
        struct host host = {.policy.unlisted_calls = fallback};
        host_start(&host, SCRIPT);
        inlay_attempt attempt = host_attempt(&host, NULL, 4);
        inlay_attempt_note(&attempt, INLAY_CANDIDATE, "mine", NULL);
        const inlay_facts *facts = fallback == INLAY_FALLBACK_HOST ? &(inlay_facts){0} : NULL;
        cr_expect_eq(inlay_attempt_decide(&attempt, facts), INLAY_UNDECIDED);
        expect_state(&attempt, INLAY_CANDIDATE, "mine");
        host_stop(&host);
    }
}

static void expect_forced(uint64_t flags, uint32_t token, inlay_decision decision, const char *reason)
{
    struct host host = {.policy.flags = flags};
    host_start(&host, SCRIPT);
    inlay_call call = host_call(token);
    call.flags = INLAY_FORCE_INLINE;
    inlay_attempt attempt = host_attempt_call(&host, NULL, call);
    inlay_attempt_decide(&attempt, NULL);
    expect_state(&attempt, decision, reason);
    cr_expect_eq(inlay_attempt_outcome(&attempt).flags, INLAY_FORCE_INLINE);
    host_stop(&host);
}

Test(policy_decision, the_script_overrules_the_attribute_unless_told_not_to)
{
    expect_forced(0, 2, INLAY_CANDIDATE, "accepted by log replay");
    expect_forced(0, 3, INLAY_FAILURE, "rejected by log replay");
    expect_forced(0, 4, INLAY_FAILURE, "rejected by log replay");
    expect_forced(INLAY_ATTRIBUTE_WINS, 2, INLAY_CANDIDATE, "accepted by log replay");
    expect_forced(INLAY_ATTRIBUTE_WINS, 3, INLAY_CANDIDATE, "aggressive inline attribute");
    expect_forced(INLAY_ATTRIBUTE_WINS, 4, INLAY_CANDIDATE, "aggressive inline attribute");
}

#define PREJITTED(decision) FOREST("", METHOD(ELEMENT(PrejitDecision, decision), ""))

Test(policy_decision, prejit_roots)
{
    /* With no arguments, a hot call's threshold is 165. */
    static const struct {
        const char *script;
        uint32_t flags;
        int32_t size;
        inlay_decision decision;
        const char *reason;
    } cases[] = {
        {PREJITTED("candidate"), 0, 999, INLAY_CANDIDATE, "accepted by log replay"},
        {PREJITTED("success"), 0, 999, INLAY_CANDIDATE, "accepted by log replay"},
        {PREJITTED("PreJIT Success"), 0, 999, INLAY_CANDIDATE, "accepted by log replay"},
        {PREJITTED("failed this callee"), 0, 1, INLAY_NEVER, "rejected by log replay"},
        {PREJITTED("failed this call site"), 0, 1, INLAY_NEVER, "rejected by log replay"},
        {PREJITTED("failed this callee"), INLAY_FORCE_INLINE, 999, INLAY_CANDIDATE,
         "aggressive inline attribute"},
        {PREJITTED("undecided"), 0, 165, INLAY_CANDIDATE, "profitable inline"},
        {SCRIPT, 0, 165, INLAY_CANDIDATE, "profitable inline"},
        {SCRIPT, 0, 166, INLAY_NEVER, "unprofitable inline"},
        {NULL, 0, 166, INLAY_NEVER, "unprofitable inline"},
        {NULL, INLAY_FORCE_INLINE, 999, INLAY_CANDIDATE, "aggressive inline attribute"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct host host = {0};
        inlay_call root = host_call(ROOT);
        root.flags = cases[i].flags;
        root.il_size = 5000;
        host_start_root(&host, cases[i].script, root);
        inlay_attempt attempt = host_attempt_prejit(&host);
        inlay_attempt_decide(&attempt,
                             &(inlay_facts){.callee_size = cases[i].size, .frequency = INLAY_FREQUENCY_RARE});
        expect_state(&attempt, cases[i].decision, cases[i].reason);
        host_stop(&host);
    }
}
