/* The module's compileMethod, and the questions of the JIT that it intercepts. */
#ifndef INLAY_CORECLR_HOOKS_H
#define INLAY_CORECLR_HOOKS_H

#include "session.h"

/* Once in a process. The session must outlast it. */
void hooks_install(struct object *jit, struct session *session);

#endif
