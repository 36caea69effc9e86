#include "jit_patch.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* ICorJitCompiler */
enum { COMPILE_METHOD = 0, GET_VERSION_IDENTIFIER = 2, JIT_FUNCTIONS = 4 };

static void *host_allocate(struct object *host, size_t size)
{
    (void)host;
    return malloc(size);
}

static void host_free(struct object *host, void *block)
{
    (void)host;
    free(block);
}

static int host_integer_setting(struct object *host, const void *name, int absent)
{
    (void)host;
    (void)name;
    return absent;
}

static void *host_nothing(void)
{
    return NULL;
}

/*
 * The JIT shows itself only once it has an ICorJitHost, and we come before the runtime's. This one has no
 * settings; the JIT reads them again when the runtime starts it with the real one.
 */
static const virtual_function host_functions[] = {
    (virtual_function)host_allocate, (virtual_function)host_free,    (virtual_function)host_integer_setting,
    (virtual_function)host_nothing,  (virtual_function)host_nothing, (virtual_function)host_nothing,
    (virtual_function)host_nothing,
};
static struct object early_host = {host_functions};

struct object *patch_find_jit(void *library, struct runtime *runtime)
{
    void (*start)(struct object *) = (void (*)(struct object *))dlsym(library, "jitStartup");
    struct object *(*get)(void) = (struct object * (*)(void)) dlsym(library, "getJit");
    if (!start || !get)
        return NULL;
    if (!get())
        start(&early_host);

    struct object *jit = get();
    if (!jit)
        return NULL;
    uint8_t interface_id[sizeof runtime->interface_id] = {0};
    ((void (*)(struct object *, uint8_t *))jit->functions[GET_VERSION_IDENTIFIER])(jit, interface_id);
    return runtime_find(runtime, interface_id) ? jit : NULL;
}

compile_function *patch_compile_method(struct object *jit, compile_function *replacement)
{
    static virtual_function functions[JIT_FUNCTIONS];
    compile_function *original = (compile_function *)jit->functions[COMPILE_METHOD];
    memcpy(functions, jit->functions, sizeof functions);
    functions[COMPILE_METHOD] = (virtual_function)replacement;
    jit->functions = functions;
    return original;
}
