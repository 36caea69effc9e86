/* Putting a function of ours in front of the JIT's compileMethod. */
#ifndef INLAY_CORECLR_JIT_PATCH_H
#define INLAY_CORECLR_JIT_PATCH_H

#include "coreclr/jit.h"

/* The JIT in a loaded libclrjit.so, with its runtime's description, or NULL if that is unknown. */
struct object *patch_find_jit(void *library, struct runtime *runtime);

/* Returns the function that `replacement` must call. Call this once, before anything is compiled. */
compile_function *patch_compile_method(struct object *jit, compile_function *replacement);

#endif
