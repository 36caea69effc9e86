/*
 * The forwarders. Each swaps `this` and jumps, so it serves any signature and leaves no frame to unwind. x16 is
 * the register that the calling convention leaves to such code.
 */
#include "coreclr/interception/proxy.h"

	.section .data.rel.ro, "aw"
	.balign 8
	.globl proxy_forwarders
	.hidden proxy_forwarders
proxy_forwarders:

	.text
	.type proxy_forward, %function
proxy_forward:
	.set slot, 0
	.rept PROXY_FUNCTIONS
	.balign 16
1:	ldr x0, [x0, #8]
	ldr x16, [x0]
	ldr x16, [x16, #8 * slot]
	br x16
	.pushsection .data.rel.ro
	.quad 1b
	.popsection
	.set slot, slot + 1
	.endr
	.size proxy_forward, . - proxy_forward

	.section .note.GNU-stack, "", %progbits
