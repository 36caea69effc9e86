/* Replaces malloc for a whole process, libyaml and libc included, so that one chosen allocation fails. */
#ifndef TESTS_FAILING_MALLOC_H
#define TESTS_FAILING_MALLOC_H

#include <stdbool.h>

/* Makes allocation number `count` from now fail, counting from 1. 0 lets them all succeed. */
void fail_allocation(long count);

/* Whether that allocation was reached. */
bool allocation_failed(void);

/* Blocks not yet freed. Always 0 under AddressSanitizer, which finds leaks itself. */
long live_blocks(void);

#endif
