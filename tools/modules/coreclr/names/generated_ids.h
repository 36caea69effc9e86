/* The id of a root that was generated at run time. Many such methods share a name and a signature. */
#ifndef INLAY_CORECLR_GENERATED_IDS_H
#define INLAY_CORECLR_GENERATED_IDS_H

#include "coreclr/methods.h"

/* Mixes the method's IL into its id: the opcodes and, if `with_operands`, what they refer to. */
uint64_t generated_root_id(struct methods *methods, uint64_t id, const struct method_body *body,
                           bool with_operands);

#endif
