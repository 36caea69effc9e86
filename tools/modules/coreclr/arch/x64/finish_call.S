/*
 * Where the sampler sends a thread to finish a system call that a sample has cut short. The stack holds a
 * struct unfinished_call, and above it the red zone.
 *
 * The sampler has moved the buffer on by the bytes that were transferred. They show in rdi for getrandom, and
 * in rdx for the calls that take a file first. An error after some bytes gives their count, as in the kernel.
 */
#include <cet.h>

#define RED_ZONE 128
#define UNFINISHED_CALL 32

	.text
	.globl arch_finish_call
	.hidden arch_finish_call
	.type arch_finish_call, @function
arch_finish_call:
	.cfi_startproc
	.cfi_def_cfa %rsp, UNFINISHED_CALL + RED_ZONE
	.cfi_offset %rip, -(RED_ZONE + 8)
	syscall
	xor %ecx, %ecx
	test %rax, %rax
	cmovs %rcx, %rax
	add %rdi, %rax
	sub %rdx, %rax
	mov (%rsp), %rdi
	mov 8(%rsp), %rsi
	mov 16(%rsp), %rdx
	mov 24(%rsp), %rcx
	sub %rdi, %rax
	add %rdx, %rax
	add $(UNFINISHED_CALL + RED_ZONE), %rsp
	.cfi_def_cfa %rsp, 0
	.cfi_register %rip, %rcx
	notrack jmp *%rcx
	.cfi_endproc
	.size arch_finish_call, . - arch_finish_call

	.section .note.GNU-stack, "", @progbits
