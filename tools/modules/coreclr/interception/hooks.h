/* The module's compileMethod, and the JIT's calls to the runtime that it intercepts. */
#ifndef INLAY_CORECLR_HOOKS_H
#define INLAY_CORECLR_HOOKS_H

#include "coreclr/session/session.h"

/* Call this once in a process. The session must stay valid until the process ends. */
void hooks_install(struct object *jit, struct session *session);

#endif
