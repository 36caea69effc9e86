/*
 * Some runtimes make a store into an array of objects a call of a helper that can be inlined. The instruction
 * has no token to alias, so its site is taken to be the next such store in the body that is being imported.
 */
#ifndef INLAY_CORECLR_ARRAY_STORES_H
#define INLAY_CORECLR_ARRAY_STORES_H

#include "sites.h"

/* The JIT has asked which method that helper is. Its first visit comes next. */
void array_store_described(struct sites *sites, struct method *helper);

#endif
