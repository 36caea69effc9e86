/* The module's compileMethod, and the JIT's calls to the runtime that it intercepts. */
#ifndef INLAY_CORECLR_HOOKS_H
#define INLAY_CORECLR_HOOKS_H

#include "coreclr/session/session.h"

/* Call this once in a process. The session must stay valid until the process ends. */
void hooks_install(struct object *jit, struct session *session);

/* The hook for getHelperFtnLookup, for one that replaces it to call. */
struct compilation;
void hooks_look_up_helper(struct compilation *self, uint32_t helper, struct call_target *target,
                          method_handle *method);

#endif
