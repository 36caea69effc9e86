/* What the command needs to know of a compilation's code, in order to assign CPU samples to its calls. */
#ifndef INLAY_CORECLR_CODE_PLACEMENT_H
#define INLAY_CORECLR_CODE_PLACEMENT_H

#include "coreclr/compilation.h"

/* Keeps the JIT's map from native code to the root's statements. */
void placement_note_boundaries(struct compilation *compilation, const struct boundary *boundaries,
                               uint32_t count);

/* Whether a call is in a loop of its parent. */
bool placement_is_in_loop(struct compilation *compilation, const struct call *call);

/* Tells the sampler and the command where the finished code is. */
void placement_announce(struct compilation *compilation, struct batch *batch, const uint8_t *code,
                        uint32_t size);

#endif
