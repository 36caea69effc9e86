#include "failing_malloc.h"

#include <errno.h>
#include <stdlib.h>

#include "support/sanitized.h"

#if SANITIZED
#define REAL(name) __asm__("__interceptor_" #name)
#else
#define REAL(name) __asm__("__libc_" #name)
#endif

/* The sanitizer allocates while it starts up, before instrumented code can run. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

void *real_malloc(size_t size) REAL(malloc);
void *real_calloc(size_t count, size_t size) REAL(calloc);
void *real_realloc(void *block, size_t size) REAL(realloc);
void *real_memalign(size_t alignment, size_t size) REAL(memalign);
void real_free(void *block) REAL(free);

static _Atomic long countdown, live;
static _Atomic bool failed;

void fail_allocation(long count)
{
    countdown = count;
    failed = failed && count == 0;
}

bool allocation_failed(void)
{
    return failed;
}

long live_blocks(void)
{
    return SANITIZED ? 0 : live;
}

UNCHECKED static bool must_fail(void)
{
    if (countdown <= 0 || --countdown != 0)
        return false;
    failed = true;
    errno = ENOMEM;
    return true;
}

UNCHECKED static void *counted(void *block)
{
    live += block != NULL;
    return block;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved ones */
UNCHECKED void *malloc(size_t size)
{
    return must_fail() ? NULL : counted(real_malloc(size));
}

UNCHECKED void *calloc(size_t count, size_t size)
{
    return must_fail() ? NULL : counted(real_calloc(count, size));
}

UNCHECKED void *realloc(void *block, size_t size)
{
    if (!block)
        return malloc(size);
    return must_fail() ? NULL : real_realloc(block, size);
}

UNCHECKED void *aligned_alloc(size_t alignment, size_t size)
{
    return must_fail() ? NULL : counted(real_memalign(alignment, size));
}

UNCHECKED int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = aligned_alloc(alignment, size);
    return *block ? 0 : ENOMEM;
}

UNCHECKED void free(void *block)
{
    live -= block != NULL;
    real_free(block);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
