/* The loops in a method's IL. */
#ifndef INLAY_CORECLR_LOOPS_H
#define INLAY_CORECLR_LOOPS_H

#include "coreclr/compilation.h"

bool loops_hold_offset(struct compilation *compilation, struct method *method, uint32_t offset);

/* Whether a call is in a loop of its parent. */
bool loops_hold_call(struct compilation *compilation, const struct call *call);

#endif
