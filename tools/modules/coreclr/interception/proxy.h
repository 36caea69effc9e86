/*
 * The object that the JIT gets in place of the runtime's ICorJitInfo. Its table of functions starts as a copy
 * of proxy_forwarders (arch/arch.h), each of which passes its call on unchanged.
 */
#ifndef INLAY_CORECLR_PROXY_H
#define INLAY_CORECLR_PROXY_H

/* At least as many as any known runtime has. */
#define PROXY_FUNCTIONS 192

#ifndef __ASSEMBLER__
#include "coreclr/jit.h"

struct proxy {
    struct object object;
    struct ee ee; /* the forwarders know this offset */
};
#endif

#endif
