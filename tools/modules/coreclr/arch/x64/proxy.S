/* The forwarders. Each swaps `this` and jumps, so it serves any signature and leaves no frame to unwind. */
#include <cet.h>

#include "coreclr/interception/proxy.h"

	.section .data.rel.ro, "aw"
	.balign 8
	.globl proxy_forwarders
	.hidden proxy_forwarders
proxy_forwarders:

	.text
	.type proxy_forward, @function
proxy_forward:
	.set slot, 0
	.rept PROXY_FUNCTIONS
	.balign 16
1:	_CET_ENDBR
	mov 8(%rdi), %rdi
	mov (%rdi), %rax
	jmp *8 * slot(%rax)
	.pushsection .data.rel.ro
	.quad 1b
	.popsection
	.set slot, slot + 1
	.endr
	.size proxy_forward, . - proxy_forward

	.section .note.GNU-stack, "", @progbits
