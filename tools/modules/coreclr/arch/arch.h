/*
 * All that the module needs of a processor. Each folder beside this header implements it for one, and no
 * other file has assembly, registers or machine code. docs/internals/porting.md says how to add one.
 */
#ifndef INLAY_CORECLR_ARCH_H
#define INLAY_CORECLR_ARCH_H

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

#include "coreclr/interception/proxy.h"
#include "protocol.h"

/* ---- In assembly ---- */

/* Each replaces `this`, a struct proxy, with the runtime's object, and jumps to its function of that number.
 */
extern const virtual_function proxy_forwarders[PROXY_FUNCTIONS];

/* The assembly also defines dlopen. That calls this function of the loader, and jumps to the result with its
 * own arguments. */
typedef void *dlopen_function(const char *path, int flags);
dlopen_function *loader_before_dlopen(const char *path);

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

/* The address of the instruction that a signal interrupted. This and the next run in a signal handler. */
uint64_t arch_interrupted_address(const ucontext_t *context);

/*
 * Guesses the return address of the managed method that was interrupted. The first guess is right for a
 * method with no frame, and in a prolog or an epilog. The second is right otherwise. `callers` starts as
 * zeros, and gets only addresses that `is_near_code` accepts.
 */
void arch_guess_callers(const ucontext_t *context, bool (*is_near_code)(uint64_t address),
                        uint64_t callers[SAMPLE_CALLERS]);

#endif
