/*
 * The dlopen that a preloaded module puts in front of the C library's. That one takes RUNPATH and $ORIGIN from
 * its caller's address, so it must be reached by a jump, which C cannot promise.
 */
	.text
	.balign 4
	.globl dlopen
	.type dlopen, %function
dlopen:
	.cfi_startproc
	stp x29, x30, [sp, #-32]!
	.cfi_def_cfa_offset 32
	.cfi_offset x29, -32
	.cfi_offset x30, -24
	mov x29, sp
	stp x0, x1, [sp, #16]
	bl loader_before_dlopen
	mov x16, x0
	ldp x0, x1, [sp, #16]
	ldp x29, x30, [sp], #32
	.cfi_restore x29
	.cfi_restore x30
	.cfi_def_cfa_offset 0
	br x16
	.cfi_endproc
	.size dlopen, . - dlopen

	.section .note.GNU-stack, "", %progbits
