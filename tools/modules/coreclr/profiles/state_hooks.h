/* The hooks for the questions whose answers depend on how far the program has run. */
#ifndef INLAY_CORECLR_STATE_HOOKS_H
#define INLAY_CORECLR_STATE_HOOKS_H

#include "coreclr/jit.h"

extern const virtual_function state_hooks[SLOT_COUNT];

#endif
