/*
 * Following each object that a root or its inlines allocate, through the stack, the locals and the arguments
 * of inlines, to the calls that were not inlined. It reads the IL once from top to bottom, so it can miss a
 * way for an object to get somewhere.
 */
#ifndef INLAY_CORECLR_EVIDENCE_ESCAPES_H
#define INLAY_CORECLR_EVIDENCE_ESCAPES_H

#include "coreclr/compilation.h"

enum allocation_kind { NEW_OBJECT, NEW_BOX, NEW_ARRAY, NEW_DELEGATE, ARGUMENT_OF_ROOT };

struct allocation {
    enum allocation_kind kind;
    class_handle type;          /* of an object or a delegate */
    const struct call *holder;  /* the root or the inline that makes it */
    uint32_t statement, offset; /* in the holder's IL: where its statement starts, and its instruction */
    uint32_t escapes;           /* the calls that receive it, and all else that keeps it off the stack */
    uint32_t as_arguments;      /* a bit for each argument of those calls that it is */
};

/*
 * Sets `received` in the sites of those calls. Returns a bit for each of the root's own arguments that it
 * stores, or passes to a call that stays.
 */
uint32_t escapes_find(struct compilation *compilation);

/* Whether the JIT would put it on the stack, were it not for one call. */
bool allocation_has_one_escape(const struct compilation *compilation, const struct allocation *allocation);

/* Writes where it is made, as the attribute new-at has it. Returns false if that does not fit. */
bool allocation_print_place(const struct allocation *allocation, char *text, size_t capacity);

#endif
