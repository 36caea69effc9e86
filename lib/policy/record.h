/* Gathering one compilation's reports, and making its record of them. */
#ifndef INLAY_POLICY_RECORD_H
#define INLAY_POLICY_RECORD_H

#include "policy/state.h"

/* A failed allocation shows in inl_record_finish. */
void inl_record_attempt(const struct attempt *attempt);

/* Appends the compilation's tree to its recorder. */
inlay_status inl_record_finish(struct compilation *compilation, inlay_error *error);

#endif
