/* An ordinary profiler, such as a monitoring agent: it says when it first hears of a compilation. */
#include <stdatomic.h>
#include <stdio.h>

#include "coreclr/jit.h"

enum {
    QUERY_INTERFACE = 0,
    CREATE_INSTANCE = 3,
    INITIALIZE = 3,
    JIT_COMPILATION_STARTED = 23,
    FUNCTIONS = 100
};
enum { SET_EVENT_MASK = 16, MONITOR_JIT_COMPILATION = 0x20 };

static virtual_function factory_functions[FUNCTIONS], profiler_functions[FUNCTIONS];
static struct object factory = {factory_functions}, profiler = {profiler_functions};

uint32_t DllGetClassObject(const void *class_id, const void *interface_id, struct object **out);

static uint32_t succeed(void)
{
    return 0;
}

/* It is an IUnknown, an ICorProfilerCallback and an ICorProfilerCallback2. */
static uint32_t query_interface(struct object *self, const uint32_t *id, struct object **out)
{
    *out = *id == 0 || *id == 0x176fbed1 || *id == 0x8a8cc829 ? self : NULL;
    return *out ? 0 : UINT32_C(0x80004002);
}

static uint32_t create_instance(struct object *self, void *outer, const uint32_t *id, struct object **out)
{
    (void)self;
    (void)outer;
    return query_interface(&profiler, id, out);
}

static uint32_t initialize(struct object *self, struct object *info)
{
    (void)self;
    return ((uint32_t(*)(struct object *, uint32_t))info->functions[SET_EVENT_MASK])(info,
                                                                                     MONITOR_JIT_COMPILATION);
}

static uint32_t compilation_started(void)
{
    static atomic_flag said = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&said))
        fputs("the other profiler saw a compilation\n", stderr);
    return 0;
}

uint32_t DllGetClassObject(const void *class_id, const void *interface_id, struct object **out)
{
    (void)class_id;
    (void)interface_id;
    for (size_t i = 0; i < FUNCTIONS; i++)
        factory_functions[i] = profiler_functions[i] = (virtual_function)succeed;
    factory_functions[CREATE_INSTANCE] = (virtual_function)create_instance;
    profiler_functions[QUERY_INTERFACE] = (virtual_function)query_interface;
    profiler_functions[INITIALIZE] = (virtual_function)initialize;
    profiler_functions[JIT_COMPILATION_STARTED] = (virtual_function)compilation_started;
    *out = &factory;
    return 0;
}
