/*
 * The live histograms of all instrumented code. They name classes and delegates' methods that the JIT has not
 * met. A preloaded module has no other way to those, since it has no listener. The runtime keeps collectible
 * ones out of them.
 */
#ifndef INLAY_CORECLR_HISTOGRAMS_H
#define INLAY_CORECLR_HISTOGRAMS_H

#include "coreclr/methods.h"

/* Remembers the histograms in the counters of a method. Those must last as long as the process. */
void histograms_add(const struct schema_row *rows, uint32_t row_count, const uint8_t *data);

/* Describes all that they hold by now, so that types_find and naming_find know it. */
void histograms_learn(struct methods *methods);

/* The same for one handle, which is of the element ELEMENT_CLASS or ELEMENT_METHOD. */
void histograms_learn_handle(struct methods *methods, int32_t element, void *handle);

#endif
