/*
 * How a method's code calls the runtime's helpers.
 *
 * Some helpers, such as those for casts, may be managed code that tiers up. The JIT is told to call
 * one through a cell until it has reached its last tier, and directly from then on, which is a byte shorter.
 * That moment differs from run to run, so the profile keeps which way each helper was called.
 */
#ifndef INLAY_CORECLR_HELPER_CALLS_H
#define INLAY_CORECLR_HELPER_CALLS_H

#include "profiles.h"

/* Changes the runtime's answer to the recorded way of calling, if it can, and notes the way that is used. */
void helper_calls_answer(struct profiles *profiles, uint32_t helper, struct call_target *target);

#endif
