/* The part of a sampled run that lies between two of its snapshots. */
#ifndef INLAY_MODEL_TIME_WINDOW_H
#define INLAY_MODEL_TIME_WINDOW_H

#include "inlay.h"

/*
 * A copy of `later` in which the stacks and every sampled fact have only what came after `earlier`. The
 * caller frees it. It is NULL if the two are not snapshots of one run in that order, and the error is then a
 * clause about them.
 */
inlay_table *recording_since(const inlay_table *later, const inlay_table *earlier, inlay_error *error);

#endif
