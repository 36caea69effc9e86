/*
 * The classes that the runtime has loaded. Precompiled code uses many that the JIT never meets, and a
 * recorded profile may name them. Only a profiler is told of them, so for a script with profiles the module
 * stays one.
 */
#ifndef INLAY_CORECLR_LOADED_CLASSES_H
#define INLAY_CORECLR_LOADED_CLASSES_H

#include "coreclr/methods.h"

/* The COM factory of a profiler that listens for the loading of classes, and for nothing else. */
struct object *loaded_classes_listener(const struct runtime *runtime);

/* Describes the classes that were loaded since the last call, so that types_find knows them. */
void loaded_classes_learn(struct methods *methods);

#endif
