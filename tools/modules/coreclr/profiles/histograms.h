/*
 * The live histograms of all instrumented code. They are where the module meets a delegate's method that only
 * precompiled code has mentioned, or such a class if it is preloaded and so not told of loaded classes. The
 * runtime keeps collectible ones out of them.
 */
#ifndef INLAY_CORECLR_HISTOGRAMS_H
#define INLAY_CORECLR_HISTOGRAMS_H

#include "coreclr/methods.h"

/* Remembers the histograms in the counters of a method. Those must last as long as the process. */
void histograms_add(const struct schema_row *rows, uint32_t row_count, const uint8_t *data);

/* Describes all that they hold by now, so that types_find and naming_find know it. */
void histograms_learn(struct methods *methods);

#endif
