/* Reporting the result of an attempt to the host and the recorder. */
#include "policy/log.h"
#include "policy/record.h"

static bool bars_callee_everywhere(const struct attempt *attempt)
{
    if (attempt->state.decision != INLAY_NEVER || !attempt->call.handle)
        return false;
    /*
     * The first kind of callee is already marked. The second must be examined at every call, so that the
     * compiler learns that the call does not return.
     */
    if (inl_reason_is(attempt->reason, INLAY_REASON_NOINLINE) ||
        inl_reason_is(attempt->reason, INLAY_REASON_NO_RETURN))
        return false;
    bool is_opinion = attempt->state.modelled || inl_reason_is(attempt->reason, INLAY_REASON_UNPROFITABLE);
    return !(is_opinion && attempt->compilation->table);
}

/* Kept out of line, so that a report that nobody observes needs no stack frame. */
INL_OUT_OF_LINE void notify_observers(const struct attempt *attempt, const char *stage)
{
    const inlay_policy *policy = attempt->compilation->policy;
    void *user = attempt->compilation->user;
    if (policy->recorder)
        inl_record_attempt(attempt);
    if (!stage)
        return;
    bool marks_callee = policy->never_inline && bars_callee_everywhere(attempt);
    if (policy->log)
        inl_log_attempt(attempt, stage, marks_callee);
    if (marks_callee)
        policy->never_inline(user, attempt->call.handle);
    if (policy->report && inl_is_decided(attempt->state.decision)) {
        inlay_outcome outcome = inlay_attempt_outcome((const inlay_attempt *)attempt);
        policy->report(user, attempt->caller, attempt->call.handle, &outcome);
    }
}

void inlay_attempt_report(inlay_attempt *attempt, const char *stage)
{
    struct attempt *self = (struct attempt *)attempt;
    if (self->state.reported)
        return;
    self->state.reported = true;
    if (self->compilation->observed)
        notify_observers(self, stage);
}
