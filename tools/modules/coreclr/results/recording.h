/* Adding a finished compilation to the recording. */
#ifndef INLAY_CORECLR_RECORDING_H
#define INLAY_CORECLR_RECORDING_H

#include "coreclr/compilation.h"

/* Adds its tree to its batch. In a replay, each call must have had its attempt. */
void recording_add_method(struct compilation *compilation, enum event_kind kind, uint32_t code_size);

#endif
