/* A script's roots as compilations: which were optimised, and which a program ended up with. */
#ifndef INLAY_MODEL_COMPILATIONS_H
#define INLAY_MODEL_COMPILATIONS_H

#include "inlay.h"

/* Whether the compiler considered inlining in this root. A root of unknown tier counts as optimised. */
bool compilation_is_optimised(const inlay_table *table, inlay_node root);

/* Whether the compiler was asked to optimise the root, and declined for its size. */
bool compilation_is_too_large(const inlay_table *table, inlay_node root);

/* Whether it is recorded as too large, or as marked not to be optimised, so that a longer run would not help.
 */
bool compilation_is_stuck(const inlay_table *table, inlay_node root);

/*
 * For each node, whether it is a root that is its method's last optimised compilation in its process. A
 * compilation that is instrumented, or entered by on-stack replacement, counts only if the method has no
 * ordinary one, whichever finished first; each entry point of on-stack replacement then counts. The caller
 * frees the array.
 */
bool *compilations_final(const inlay_table *table);

/* The bytes of code of a root, hot and cold together. Returns false if the script does not say. */
bool compilation_size(const inlay_table *table, inlay_node root, uint64_t *size);

/* The CPU samples in a root, or for INLAY_SCRIPT in the whole run. It is 0 if the script has none. */
uint64_t compilation_samples(const inlay_table *table, inlay_node root);

/* A root's part of the run's samples, from 0 to 1. */
double compilation_share(const inlay_table *table, inlay_node root);

#endif
