/* Finding the callers on a thread's stack. The thread waits only for a copy, which is then walked. */
#ifndef INLAY_RUN_SAMPLING_STACK_WALK_H
#define INLAY_RUN_SAMPLING_STACK_WALK_H

#include "run/sampling/machine.h"

enum { STACK_COPY_WORDS = 1 << 15 };

struct stack_copy {
    struct registers registers;
    size_t count;
    uint64_t words[STACK_COPY_WORDS]; /* from the stack pointer up */
};

/* Its mappings are the address space's, and last until that is refreshed. */
struct walked_stack {
    struct raw_stack stack;                   /* but for `caller` */
    struct raw_caller callers[RAW_MAX_DEPTH]; /* the innermost first, and not linked */
    size_t depth;
};

/* `registers` must be set. */
void stack_copy(struct stack_copy *copy, const struct address_space *space);

/* It is safe whatever the copy holds. The weights and the thread's name are left empty. */
void stack_walk(struct walked_stack *walked, const struct stack_copy *copy, struct address_space *space);

#endif
