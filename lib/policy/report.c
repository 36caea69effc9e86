/* Telling the host and the recording what came of an attempt. */
#include "base/escape.h"
#include "policy/record.h"

static void append_quoted(struct buffer *line, const char *label, const char *text)
{
    inl_buffer_text(line, label);
    inl_buffer_text(line, " '");
    inl_append_escaped(line, text ? text : "n/a");
    inl_buffer_text(line, "'");
}

static void log_attempt(const struct attempt *attempt, const char *stage)
{
    struct compilation *compilation = attempt->compilation;
    /* A caller is being compiled, so printing its signature loads nothing new. */
    bool callee_is_compiled = attempt->standing.decision == INLAY_SUCCESS || attempt->standing.prejit;
    struct buffer line = {0};
    append_quoted(&line, "INLINER: during", stage);
    append_quoted(&line, " result", inl_decision_text(attempt->standing.decision));
    append_quoted(&line, " reason", attempt->reason);
    append_quoted(&line, " for", inl_method_name(compilation, attempt->caller, true));
    append_quoted(&line, " calling", inl_method_name(compilation, attempt->call.handle, callee_is_compiled));
    const char *text = inl_buffer_string(&line);
    if (text)
        compilation->policy->log(compilation->user, text);
    else
        compilation->out_of_memory = true;
    inl_buffer_free(&line);
}

static bool bars_callee_everywhere(const struct attempt *attempt)
{
    if (attempt->standing.decision != INLAY_NEVER || !attempt->call.handle)
        return false;
    /* The first is marked already. The second must be looked at again, to learn that each call is a dead end.
     */
    if (inl_reason_is(attempt->reason, INLAY_REASON_NOINLINE) ||
        inl_reason_is(attempt->reason, INLAY_REASON_NO_RETURN))
        return false;
    bool is_opinion = attempt->standing.modelled || inl_reason_is(attempt->reason, INLAY_REASON_UNPROFITABLE);
    return !(is_opinion && attempt->compilation->table);
}

/* Kept out of line, so that a report that nobody observes needs no stack frame. */
INL_OUT_OF_LINE void publish(const struct attempt *attempt, const char *stage)
{
    const inlay_policy *policy = attempt->compilation->policy;
    void *user = attempt->compilation->user;
    if (policy->recorder)
        inl_record_attempt(attempt);
    if (!stage)
        return;
    if (policy->log)
        log_attempt(attempt, stage);
    if (policy->never_inline && bars_callee_everywhere(attempt))
        policy->never_inline(user, attempt->call.handle);
    if (policy->report && inl_is_decided(attempt->standing.decision)) {
        inlay_outcome outcome = inlay_attempt_outcome((const inlay_attempt *)attempt);
        policy->report(user, attempt->caller, attempt->call.handle, &outcome);
    }
}

void inlay_attempt_report(inlay_attempt *attempt, const char *stage)
{
    struct attempt *self = (struct attempt *)attempt;
    if (self->standing.reported)
        return;
    self->standing.reported = true;
    if (self->compilation->observed)
        publish(self, stage);
}
