/* The names of the runtime's helpers. Their numbers change with each version, so they come from the JIT. */
#ifndef INLAY_CORECLR_HELPER_NAMES_H
#define INLAY_CORECLR_HELPER_NAMES_H

#include <stdint.h>

/* Finds the table that the JIT's listings use. Call it once, with the JIT's own object. */
void helper_names_find(const void *jit);

/* A name such as "CORINFO_HELP_NEWSFAST" the first time that it is asked for. NULL if it is not known. */
const char *helper_name_if_new(uint32_t helper);

#endif
