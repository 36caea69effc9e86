/*
 * Hiding a stop from the system call that it has interrupted. Linux restarts most calls by itself. A few
 * fail with EINTR instead, and some transfer only a part of their buffer.
 */
#ifndef INLAY_RUN_SAMPLING_STOPS_SYSTEM_CALLS_H
#define INLAY_RUN_SAMPLING_STOPS_SYSTEM_CALLS_H

#include "run/sampling/machine.h"

/* If the call has failed with EINTR, it starts again, unless a signal's handler runs first. */
void system_call_restart(pid_t thread, const struct registers *registers);

/* If the thread's call was cut short, and not by a signal, the thread transfers the rest. */
void system_call_finish(pid_t thread, const struct registers *registers, uint64_t finish_call);

#endif
