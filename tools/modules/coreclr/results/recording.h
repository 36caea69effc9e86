/* Adding a finished compilation to the recording. */
#ifndef INLAY_CORECLR_RECORDING_H
#define INLAY_CORECLR_RECORDING_H

#include "coreclr/compilation.h"

/* Fills in what other compilations have found out about a call. Call it before the call's last attempt. */
void recording_complete_call(struct compilation *compilation, struct call *call);

/* `wanted` is the outcome of the call's attempt, which has just begun. */
void recording_add_call(struct compilation *compilation, struct call *call, const inlay_outcome *wanted);

/* Ends the policy's compilation, which writes the record. */
void recording_add_method(struct compilation *compilation, enum event_kind kind, uint32_t code_size,
                          uint32_t inlines);

/* These add an attribute to a call that has been added, or for NULL or the root itself to the root. */
void recording_note(struct compilation *compilation, const struct call *call, const char *key,
                    const char *value);
void recording_note_number(struct compilation *compilation, const struct call *call, const char *key,
                           uint32_t number);

#endif
