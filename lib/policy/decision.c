/* How an attempt moves from undecided to its decision. */
#include "policy/legacy/model.h"

static bool is_open(const struct attempt *attempt)
{
    return !inl_is_decided(attempt->state.decision) && !attempt->state.reported;
}

static inlay_decision move(struct attempt *attempt, inlay_decision decision, const char *reason)
{
    attempt->state.decision = (uint8_t)decision;
    if (reason)
        attempt->reason = reason;
    return decision;
}

/* Whether noting this on a decided attempt is allowed. Either way it keeps its decision and first reason. */
static bool is_harmless(const struct attempt *attempt, inlay_decision noted, const char *reason)
{
    inlay_decision current = attempt->state.decision;
    if (current == INLAY_SUCCESS)
        return noted == INLAY_SUCCESS;
    if (noted != current)
        return noted == INLAY_CANDIDATE;
    return attempt->state.prejit ||
           (current == INLAY_FAILURE && inl_reason_is(reason, INLAY_REASON_TOO_MANY_LOCALS));
}

static bool can_be_noted(inlay_decision decision)
{
    return decision >= INLAY_CANDIDATE && decision <= INLAY_NEVER;
}

/* This and consult_model are kept out of line, so that their callers need no stack frame. */
INL_OUT_OF_LINE inlay_status note_without_effect(const struct attempt *attempt, inlay_decision noted,
                                                 const char *reason, inlay_error *error)
{
    if (!can_be_noted(noted))
        return inl_fail(error, INLAY_ERROR_MISUSE, "cannot note decision %d", (int)noted);
    if (attempt->state.reported)
        return inl_fail(error, INLAY_ERROR_MISUSE, "cannot note '%s' after the report",
                        inl_decision_text(noted));
    if (is_harmless(attempt, noted, reason))
        return INLAY_OK;
    return inl_fail(error, INLAY_ERROR_MISUSE, "cannot note '%s' after '%s'", inl_decision_text(noted),
                    inl_decision_text(attempt->state.decision));
}

inlay_status inlay_attempt_note(inlay_attempt *attempt, inlay_decision decision, const char *reason,
                                inlay_error *error)
{
    struct attempt *self = (struct attempt *)attempt;
    if (!is_open(self) || !can_be_noted(decision))
        return note_without_effect(self, decision, reason, error);
    move(self, decision, reason);
    return INLAY_OK;
}

INL_OUT_OF_LINE inlay_decision consult_model(struct attempt *attempt, const inlay_facts *facts)
{
    struct legacy_decision opinion = inl_model_judge(attempt, facts);
    attempt->state.modelled = inl_is_decided(opinion.decision);
    attempt->state.has_estimate = opinion.has_estimate;
    attempt->estimate = opinion.estimate;
    return move(attempt, opinion.decision, opinion.reason);
}

inlay_decision inlay_attempt_decide(inlay_attempt *attempt, const inlay_facts *facts)
{
    struct attempt *self = (struct attempt *)attempt;
    const struct attempt_state *state = &self->state;
    if (!is_open(self))
        return state->decision;
    if (state->verdict == INLAY_INLINE)
        return move(self, INLAY_CANDIDATE,
                    state->source == INLAY_BY_ATTRIBUTE ? INLAY_REASON_FORCED : INLAY_REASON_ACCEPTED);
    if (state->verdict == INLAY_NOINLINE)
        return move(self, state->prejit ? INLAY_NEVER : INLAY_FAILURE, INLAY_REASON_REJECTED);
    if (state->fallback == INLAY_FALLBACK_LEGACY && facts)
        return consult_model(self, facts);
    return INLAY_UNDECIDED;
}
