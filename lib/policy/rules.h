/* Matching a script's rules against a call. */
#ifndef INLAY_POLICY_RULES_H
#define INLAY_POLICY_RULES_H

#include "policy/state.h"

/* The verdict of the last rule that matches, with its index in `index`, or INLAY_UNLISTED. */
uint32_t inl_rules_verdict(const struct compilation *compilation, const inlay_call *call, uint32_t *index);

#endif
