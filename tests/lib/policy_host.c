#include "policy_host.h"

#define NAMES(n)                                                                                             \
    {                                                                                                        \
        "Demo.App:M" #n, "Demo.App:M" #n "(int):int"                                                         \
    }

static struct method {
    const char *without_signature, *full;
} methods[HOST_METHOD_COUNT] = {{NULL, NULL}, NAMES(1), NAMES(2), NAMES(3), NAMES(4),
                                NAMES(5),     NAMES(6), NAMES(7), NAMES(8), NAMES(9)};

static int number_of(void *method)
{
    return method ? (int)((struct method *)method - methods) : -1;
}

static struct buffer *events_of(void *user)
{
    return &((struct host *)user)->events;
}

inlay_call host_call(uint32_t token)
{
    return (inlay_call){.method.token = token, .handle = &methods[token], .offset = token * 10};
}

const char *host_name(void *user, void *method, bool signature)
{
    const struct method *names = method;
    inl_buffer_printf(events_of(user), "%s %d\n", signature ? "signature" : "name", number_of(method));
    return signature ? names->full : names->without_signature;
}

void host_report(void *user, void *caller, void *callee, const inlay_outcome *outcome)
{
    inl_buffer_printf(events_of(user), "report %d calling %d: %d %s%s\n", number_of(caller),
                      number_of(callee), (int)outcome->decision, outcome->reason,
                      outcome->flags & INLAY_FORCE_INLINE ? " (forced)" : "");
}

void host_log(void *user, const char *line)
{
    inl_buffer_printf(events_of(user), "%s\n", line);
}

void host_never_inline(void *user, void *callee)
{
    inl_buffer_printf(events_of(user), "never %d\n", number_of(callee));
}

void host_start_root(struct host *host, const char *script, inlay_call root)
{
    inlay_error error;
    if (script)
        cr_assert_eq(inlay_open_memory(&host->policy.engine, script, strlen(script), NULL, &error), INLAY_OK,
                     "%s", error.message);
    host->root = inlay_compilation_begin(&host->compilation, &host->policy, &root, host);
}

void host_start(struct host *host, const char *script)
{
    host_start_root(host, script, host_call(ROOT));
}

void host_stop(struct host *host)
{
    inlay_compilation_abandon(&host->compilation);
    inlay_close(host->policy.engine);
    host->policy.engine = NULL;
    inl_buffer_free(&host->events);
    host->events = (struct buffer){0};
}

inlay_attempt host_attempt_call(struct host *host, const inlay_attempt *parent, inlay_call call)
{
    inlay_attempt attempt;
    memset(&attempt, 0xa5, sizeof attempt); /* hosts need not clear it */
    inlay_attempt_begin(&attempt, &host->compilation, parent, &call);
    return attempt;
}

inlay_attempt host_attempt(struct host *host, const inlay_attempt *parent, uint32_t token)
{
    return host_attempt_call(host, parent, host_call(token));
}

inlay_attempt host_attempt_prejit(struct host *host)
{
    inlay_attempt attempt;
    inlay_attempt_begin_prejit(&attempt, &host->compilation);
    return attempt;
}

void host_finish(inlay_attempt *attempt, inlay_decision decision, const char *reason)
{
    cr_assert_eq(inlay_attempt_note(attempt, decision, reason, NULL), INLAY_OK);
    inlay_attempt_report(attempt, "test");
}

void host_expect_events(struct host *host, const char *expected)
{
    cr_expect_str_eq(inl_buffer_string(&host->events), expected);
    host->events.size = 0;
}

void expect_state(const inlay_attempt *attempt, inlay_decision decision, const char *reason)
{
    inlay_outcome outcome = inlay_attempt_outcome(attempt);
    cr_expect_eq(outcome.decision, decision, "state %d, not %d", outcome.decision, decision);
    cr_expect_str_eq(outcome.reason ? outcome.reason : "(none)", reason ? reason : "(none)");
}
