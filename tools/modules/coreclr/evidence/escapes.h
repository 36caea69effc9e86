/*
 * Following each object that a root or its inlines allocate, through the stack, the locals and the arguments
 * of inlines, to the calls that were not inlined. It reads the IL once from top to bottom, so it can miss a
 * way for an object to get somewhere.
 */
#ifndef INLAY_CORECLR_EVIDENCE_ESCAPES_H
#define INLAY_CORECLR_EVIDENCE_ESCAPES_H

#include "coreclr/compilation.h"

struct allocation {
    class_handle type;
    uint32_t escapes; /* the calls that receive it, and all else that keeps it off the stack */
};

/* Sets `received` in the sites of those calls. */
void escapes_find(struct compilation *compilation);

#endif
