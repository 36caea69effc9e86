/* What would stop a refused call from being inlined even if it were forced. */
#ifndef INLAY_CORECLR_EVIDENCE_OBSTACLES_H
#define INLAY_CORECLR_EVIDENCE_OBSTACLES_H

#include "coreclr/compilation.h"

/*
 * The reason that the JIT would give for the callee's IL, or NULL if it holds no obstacle. It must have been
 * fetched. The JIT stops at a callee's size or at its site, and so never reports these.
 */
const char *obstacle_of(struct compilation *compilation, const struct call *call);

#endif
