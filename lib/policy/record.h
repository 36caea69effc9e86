/* Collecting one compilation's reports, and turning them into its record. */
#ifndef INLAY_POLICY_RECORD_H
#define INLAY_POLICY_RECORD_H

#include "policy/state.h"

/* inl_record_finish reports any allocation that fails here. */
void inl_record_attempt(const struct attempt *attempt);

/* Appends the compilation's tree to its recorder. */
inlay_status inl_record_finish(struct compilation *compilation, inlay_error *error);

#endif
