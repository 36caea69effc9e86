/*
 * What a process that uses BenchmarkDotNet tells the command: the harness's log, the periods of its samples,
 * and how it was started. Any other process is left as it is.
 */
#ifndef INLAY_CORECLR_HARNESS_H
#define INLAY_CORECLR_HARNESS_H

#include "coreclr/compilation.h"

/* Before any managed code has run. */
void harness_prepare(struct session *session);

/* Starts to follow the log, once a method of the harness is compiled. */
void harness_look_at(struct compilation *compilation);

#endif
