/* Writing a compilation's results to the recording and the journal. */
#ifndef INLAY_CORECLR_RESULTS_H
#define INLAY_CORECLR_RESULTS_H

#include "coreclr/compilation.h"

/* Call this only for a compilation that succeeded. */
void results_write(struct compilation *compilation, const uint8_t *code, uint32_t code_size);

#endif
