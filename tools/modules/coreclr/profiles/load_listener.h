/*
 * Hearing of the classes that the runtime loads, and of the precompiled methods that it runs. The JIT never
 * meets many of them, but a recorded profile may name them. Only a profiler is told, so for a script with
 * profiles the module stays one.
 */
#ifndef INLAY_CORECLR_LOAD_LISTENER_H
#define INLAY_CORECLR_LOAD_LISTENER_H

#include "coreclr/methods.h"

/* The COM factory of that profiler. */
struct object *listener_factory(const struct runtime *runtime);

/* Describes what it has heard of since the last call, so that types_find and naming_find know it. */
void listener_learn(struct methods *methods);

#endif
