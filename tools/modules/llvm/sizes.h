#ifndef INLAY_LLVM_SIZES_H
#define INLAY_LLVM_SIZES_H

#include "inlining.h"

/*
 * Arranges for the sizes of the kept functions' code and frames to be recorded once the code is written. It
 * does so only in clang and in a linker, where it knows when that is.
 */
void await_sizes(Inlining &inlining);

#endif
