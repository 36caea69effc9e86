/* Finding the callers on a thread's stack. The thread waits only for a copy, which is then walked. */
#ifndef INLAY_RUN_SAMPLING_STACK_WALK_H
#define INLAY_RUN_SAMPLING_STACK_WALK_H

#include "run/sampling/machine.h"

/* No copy is longer. */
enum { STACK_COPY_WORDS = 1 << 15 };

struct stack_copy {
    struct registers registers;
    uint64_t time; /* in nanoseconds of CLOCK_MONOTONIC */
    bool is_in_kernel;
    bool is_partial;       /* it ends for want of room, and the stack may go on */
    const uint64_t *words; /* from the stack pointer up */
    size_t count;
};

/* Its mappings are the address space's, and last until that is refreshed. */
struct walked_stack {
    struct raw_stack stack;                   /* but for `caller` */
    struct raw_caller callers[RAW_MAX_DEPTH]; /* the innermost first, and not linked */
    size_t depth;
};

/* For a thread that has stopped. `registers` must be set. The words last until the next call. */
void stack_copy(struct stack_copy *copy, pid_t thread);

/*
 * It is safe whatever the copy holds. The weights and the thread's name are left empty. Returns false if the
 * code can no longer be read, as when the process has ended.
 */
bool stack_walk(struct walked_stack *walked, const struct stack_copy *copy, struct address_space *space);

#endif
