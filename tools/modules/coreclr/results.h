/* Telling the recording and the journal what came of a compilation. */
#ifndef INLAY_CORECLR_RESULTS_H
#define INLAY_CORECLR_RESULTS_H

#include "compilation.h"

/* For a compilation that succeeded. */
void results_write(struct compilation *compilation, uint32_t code_size);

#endif
