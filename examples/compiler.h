/* The part of the example that a real compiler would have: an inliner that asks inlay about each call. */
#ifndef EXAMPLE_COMPILER_H
#define EXAMPLE_COMPILER_H

#include "program.h"

/* The `name` callback of an inlay_policy. */
const char *method_name(void *user, void *method, bool signature);

/* Compiles one method. Its "machine code" is a line for each call that was inlined. */
inlay_status compile(const inlay_policy *policy, struct method *root, FILE *code, inlay_error *error);

void emit_inline(FILE *code, int depth, uint32_t offset, const char *name);

#endif
