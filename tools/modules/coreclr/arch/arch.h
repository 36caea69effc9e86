/*
 * All that the module needs of a processor. Each folder beside this header implements it for one, and no
 * other file has assembly, registers or machine code. docs/internals/porting.md says how to add one.
 */
#ifndef INLAY_CORECLR_ARCH_H
#define INLAY_CORECLR_ARCH_H

#include <stdbool.h>
#include <stdint.h>

#include "coreclr/interception/proxy.h"

/* ---- In assembly ---- */

/* Each replaces `this`, a struct proxy, with the runtime's object, and jumps to its function of that number.
 */
extern const virtual_function proxy_forwarders[PROXY_FUNCTIONS];

/* The assembly also defines dlopen. That calls this function of the loader, and jumps to the result with its
 * own arguments. */
typedef void *dlopen_function(const char *path, int flags);
dlopen_function *loader_before_dlopen(const char *path);

/* It is never called. Its address is the `finish_call` of a sample_request. */
void arch_finish_call(void);

/* ---- In C ---- */

enum { PROCESSOR_TEXT_SIZE = 512 };

/*
 * Writes the architecture, and then the instruction sets that .NET can use here, with spaces between them.
 * The framework's code tests for them, so they change what is inlined.
 */
void arch_describe_processor(char text[PROCESSOR_TEXT_SIZE]);

/* The lasting entry point of the managed helper that is called through this cell, or NULL for a native
 * helper. */
uint8_t *arch_entry_point_of(uint8_t *cell);

struct prolog {
    uint32_t frame_size; /* with the registers that it saves, and without the return address */
    uint32_t zeroed_size;
};

/* What the start of a method's code does to the stack. */
struct prolog arch_read_prolog(const uint8_t *code, uint32_t size);

#endif
