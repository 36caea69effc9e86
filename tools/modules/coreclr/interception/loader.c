/*
 * The two ways into a .NET process. The runtime loads the module as a profiler; or, when its diagnostics are
 * off, the module is preloaded and watches for the runtime loading its JIT. Both end in `attach`.
 */
#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <string.h>

#include "coreclr/arch/arch.h"
#include "coreclr/profiles/load_listener.h"
#include "coreclr/session/session.h"
#include "hooks.h"
#include "jit_patch.h"

#define JIT_FILE "libclrjit.so"
#define RUNTIME_FILE "libcoreclr.so"
#define CLASS_NOT_AVAILABLE UINT32_C(0x80040111)

/* The runtime calls this. */
uint32_t DllGetClassObject(const void *class_id, const void *interface_id, void **factory);

static struct session session;

/* With musl, nothing comes next after a module that was not preloaded. The default is then the C library's.
 */
static dlopen_function *next_dlopen(void)
{
    void *next = dlsym(RTLD_NEXT, "dlopen");
    return (dlopen_function *)(next ? next : dlsym(RTLD_DEFAULT, "dlopen"));
}

static bool is_file(const char *path, const char *name)
{
    const char *slash = path ? strrchr(path, '/') : NULL;
    return slash && strcmp(slash + 1, name) == 0;
}

/* The runtime looks for its JIT in its own folder, under this name unless the user gives another. */
static const char *jit_file(void)
{
    const char *chosen = setting_text("JitName");
    return chosen && chosen[0] ? chosen : JIT_FILE;
}

/* `beside` is a file in the runtime's folder, or NULL if the runtime is linked into the program. */
static void attach(const char *beside)
{
    static atomic_flag attached = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&attached))
        return;

    char folder[PATH_MAX] = "";
    if (beside)
        snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(beside, '/') - beside), beside);
    if (!session_open(&session, folder))
        return;

    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s/%s", folder, jit_file());
    void *library = beside ? next_dlopen()(path, RTLD_NOW) : NULL;
    struct object *jit = library ? patch_find_jit(library, &session.runtime) : NULL;
    if (!jit)
        session_decline(&session, beside ? PROCESS_HAS_UNKNOWN_RUNTIME : PROCESS_IS_SINGLE_FILE);
    else if (session_start(&session))
        hooks_install(jit, &session);
}

/* Only profiles need a profiler. Declining is silent, costs the program nothing, and leaves the hook in
 * place. */
uint32_t DllGetClassObject(const void *class_id, const void *interface_id, void **factory)
{
    (void)class_id;
    (void)interface_id;
    Dl_info caller;
    if (dladdr(__builtin_return_address(0), &caller))
        attach(is_file(caller.dli_fname, RUNTIME_FILE) ? caller.dli_fname : NULL);
    *factory = session.replays_profiles ? listener_factory(&session.runtime) : NULL;
    return *factory ? 0 : CLASS_NOT_AVAILABLE;
}

dlopen_function *loader_before_dlopen(const char *path)
{
    if (is_file(path, jit_file()))
        attach(path);
    return next_dlopen();
}
