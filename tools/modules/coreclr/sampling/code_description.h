/* Collects what the command needs to know of a compilation's code in order to explain its CPU samples. */
#ifndef INLAY_CORECLR_CODE_DESCRIPTION_H
#define INLAY_CORECLR_CODE_DESCRIPTION_H

#include "coreclr/compilation.h"

/* For a sampled process only. */
extern const virtual_function description_hooks[SLOT_COUNT];

/*
 * These enclose the JIT's work, also if an exception ends it. Without the first, which is for a sampled
 * process, the other functions do nothing.
 */
void description_begin(struct compilation *self);
void description_end(struct compilation *self);

/* Call it for each inline that the JIT reports, with NULL if its call is not known. */
void description_note_inline(struct compilation *self, struct call *call);

void description_note_field(struct compilation *self, const struct token_query *query,
                            const struct field_info *field);
void description_note_helper(struct compilation *self, uint32_t helper, void *address);

/* The finished code, or NULL if the process is not sampled. */
const uint8_t *description_code(const struct compilation *self);

/* Adds CODE_DESCRIBED, and a HELPER_NAMED for each helper that is new to the process. */
void description_journal(struct compilation *self, struct batch *batch, const uint8_t *code, uint32_t size);

#endif
