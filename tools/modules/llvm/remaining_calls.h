#ifndef INLAY_LLVM_REMAINING_CALLS_H
#define INLAY_LLVM_REMAINING_CALLS_H

#include "inlining.h"

/*
 * Marks the functions that are left after the last inliner, and notes how hot each of their calls is. The
 * calls that the inliner never asked about get their entries here.
 */
void note_remaining_calls(Inlining &inlining);

#endif
