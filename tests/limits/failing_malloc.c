#include "failing_malloc.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/sanitized.h"

/* The sanitizer allocates while it starts up, before instrumented code can run. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

#if SANITIZED
#define REAL(name) __asm__("__interceptor_" #name)
#elif defined(__GLIBC__)
#define REAL(name) __asm__("__libc_" #name)
#endif

#ifdef REAL
void *real_malloc(size_t size) REAL(malloc);
void *real_calloc(size_t count, size_t size) REAL(calloc);
void *real_realloc(void *block, size_t size) REAL(realloc);
void *real_memalign(size_t alignment, size_t size) REAL(memalign);
void real_free(void *block) REAL(free);
#else
/* musl has no second names for these, but unlike glibc's, its dlsym does not allocate. */
#define NEXT(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#define real_malloc NEXT(malloc)
#define real_realloc NEXT(realloc)
#define real_memalign NEXT(aligned_alloc)
#define real_free NEXT(free)

/* musl's calloc calls our malloc, which would count the block twice. */
static void *real_calloc(size_t count, size_t size)
{
    void *block = real_malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}
#endif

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
