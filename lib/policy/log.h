/* The lines that a host's `log` callback receives. inlay.h gives their formats. */
#ifndef INLAY_POLICY_LOG_H
#define INLAY_POLICY_LOG_H

#include "policy/state.h"

/* Logs a reported attempt. `marks_callee` says that the host is about to be told never to inline it. */
void inl_log_attempt(const struct attempt *attempt, const char *stage, bool marks_callee);

#endif
