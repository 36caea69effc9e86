/* A library to preload. It says on standard error when the JIT throws a C++ exception. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

typedef void throw_function(void *object, void *type, void (*destructor)(void *));

__attribute__((visibility("default"))) throw_function watch_throw __asm__("__cxa_throw");

void watch_throw(void *object, void *type, void (*destructor)(void *))
{
    Dl_info caller;
    if (dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "libclrjit"))
        fputs("the JIT threw an exception\n", stderr);
    throw_function *real;
    *(void **)&real = dlsym(RTLD_NEXT, "__cxa_throw");
    real(object, type, destructor);
}
