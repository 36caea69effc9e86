#include "load_listener.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "coreclr/names/types.h"
#include "histograms.h"
#include "profile.h"

/* Function numbers in IClassFactory, ICorProfilerCallback11 and ICorProfilerInfo. */
enum {
    QUERY_INTERFACE = 0,
    CREATE_INSTANCE = 3,
    FACTORY_FUNCTIONS = 5,
    INITIALIZE = 3,
    CLASS_LOAD_FINISHED = 19,
    PRECOMPILED_SEARCH_FINISHED = 26,
    LOAD_AS_NOTIFICATION_ONLY = 97,
    LISTENER_FUNCTIONS = 98,
    GET_FUNCTION_INFO = 15,
    SET_EVENT_MASK = 16,
};
enum { MONITOR_CLASS_LOADS = 2, MONITOR_PRECOMPILED_SEARCHES = 0x20000 };

struct sighting {
    struct sighting *next;
    void *handle;
    int32_t element;
};

static _Atomic(struct sighting *) not_yet_described;
static uint32_t collectible_flag;
static struct object *runtime_info;

static virtual_function factory_functions[FACTORY_FUNCTIONS], listener_functions[LISTENER_FUNCTIONS];
static struct object factory = {factory_functions}, listener = {listener_functions};

static int32_t succeed(void)
{
    return 0;
}

/* The runtimes that the module accepts ask for no interface after ICorProfilerCallback11. */
static int32_t query_interface(struct object *self, const void *interface_id, struct object **out)
{
    (void)interface_id;
    *out = self;
    return 0;
}

static int32_t create_instance(struct object *self, void *outer, const void *interface_id,
                               struct object **out)
{
    (void)self;
    (void)outer;
    return query_interface(&listener, interface_id, out);
}

/* This leaves the one place of an ordinary profiler free for the user's. */
static int32_t load_as_notification_only(struct object *self, int32_t *answer)
{
    (void)self;
    *answer = true;
    return 0;
}

static int32_t initialize(struct object *self, struct object *info)
{
    (void)self;
    runtime_info = info;
    return ((int32_t(*)(struct object *, uint32_t))info->functions[SET_EVENT_MASK])(
        info, MONITOR_CLASS_LOADS | MONITOR_PRECOMPILED_SEARCHES);
}

/* What is collectible is left out at once, because it may be gone by the time that it would be described. */
static void remember(int32_t element, void *handle, class_handle owner)
{
    struct sighting *added = types_may_be_unloaded(owner, collectible_flag) ? NULL : malloc(sizeof *added);
    if (!added)
        return;
    *added = (struct sighting){not_yet_described, handle, element};
    while (!atomic_compare_exchange_weak(&not_yet_described, &added->next, added))
        ;
}

static int32_t class_load_finished(struct object *self, class_handle handle, int32_t result)
{
    (void)self;
    if (result >= 0)
        remember(ELEMENT_CLASS, handle, handle);
    return 0;
}

/* Code that instantiations share has no class, and is left out. */
static int32_t precompiled_search_finished(struct object *self, method_handle handle)
{
    (void)self;
    typedef int32_t info_function(struct object *, method_handle, class_handle *, void **, uint32_t *);
    class_handle owner = NULL;
    if (((info_function *)runtime_info->functions[GET_FUNCTION_INFO])(runtime_info, handle, &owner, NULL,
                                                                      NULL) >= 0 &&
        owner)
        remember(ELEMENT_METHOD, handle, owner);
    return 0;
}

struct object *listener_factory(const struct runtime *runtime)
{
    collectible_flag = runtime->collectible_flag;
    for (size_t i = 0; i < FACTORY_FUNCTIONS; i++)
        factory_functions[i] = (virtual_function)succeed;
    factory_functions[QUERY_INTERFACE] = (virtual_function)query_interface;
    factory_functions[CREATE_INSTANCE] = (virtual_function)create_instance;
    for (size_t i = 0; i < LISTENER_FUNCTIONS; i++)
        listener_functions[i] = (virtual_function)succeed;
    listener_functions[QUERY_INTERFACE] = (virtual_function)query_interface;
    listener_functions[INITIALIZE] = (virtual_function)initialize;
    listener_functions[CLASS_LOAD_FINISHED] = (virtual_function)class_load_finished;
    listener_functions[PRECOMPILED_SEARCH_FINISHED] = (virtual_function)precompiled_search_finished;
    listener_functions[LOAD_AS_NOTIFICATION_ONLY] = (virtual_function)load_as_notification_only;
    return &factory;
}

/* The lock makes a second thread wait for what the first has taken. */
void listener_learn(struct methods *methods)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    size_t learnt = 0;
    pthread_mutex_lock(&lock);
    for (struct sighting *it = atomic_exchange(&not_yet_described, NULL), *next = NULL; it; it = next) {
        histograms_learn_handle(methods, it->element, it->handle);
        /* The compilation's own cache does not grow, and these types are in the permanent one by now. */
        if (++learnt % (1U << KNOWN_BUCKET_BITS) == 0)
            methods->types = (struct known){0};
        next = it->next;
        free(it);
    }
    pthread_mutex_unlock(&lock);
}
