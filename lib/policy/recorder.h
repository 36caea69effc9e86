/* The file that a recording goes to. */
#ifndef INLAY_POLICY_RECORDER_H
#define INLAY_POLICY_RECORDER_H

#include "inlay.h"

/* Appends the first root of a table in one write. Any number of threads may call it. */
inlay_status inl_recorder_append(inlay_recorder *recorder, const inlay_table *table, inlay_error *error);

#endif
