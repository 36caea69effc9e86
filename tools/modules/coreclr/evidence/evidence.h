/* The facts of a compilation that diagnoses take as evidence. docs/reference/evidence.md describes them. */
#ifndef INLAY_CORECLR_EVIDENCE_H
#define INLAY_CORECLR_EVIDENCE_H

#include "coreclr/compilation.h"

/* ---- While the JIT works ---- */

/* The runtime has described the call at a site. `type` is the class that its token names. */
void evidence_call_described(struct compilation *compilation, struct site *site, class_handle type,
                             const struct call_info *info);

/* The runtime has said that a class is not initialised. `body` uses it, at `offset` if that is known. */
void evidence_uninitialised(struct compilation *compilation, struct call *body, uint32_t offset,
                            class_handle type);

/* ---- Afterwards, in this order ---- */

/* Adds to the tree the calls that the JIT has imported and never reported, if their targets are looked up. */
void evidence_add_unreported_calls(struct compilation *compilation);

/* The rest are for a process that records. */
void evidence_prepare(struct compilation *compilation);
void evidence_record_call(struct compilation *compilation, const struct call *call);
void evidence_record_root(struct compilation *compilation, bool is_optimised, uint32_t code_size);

#endif
