/*
 * The plugin that every clang is given. LLVM's C++ interface changes with each major version, so this file
 * uses none of it, and loads the advisor only into the version that it was built for.
 */
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "terms.h"
#include "trouble.h"

/* LLVM's PassPluginLibraryInfo. */
struct plugin_info {
    uint32_t api_version;
    const char *name, *version;
    void (*register_callbacks)(void *pass_builder);
};

struct plugin_info llvmGetPassPluginInfo(void);

static void register_nothing(void *pass_builder)
{
    (void)pass_builder;
}

/* 0 before LLVM 16, which cannot say, and in a program that does not export LLVM's functions. */
static unsigned host_version(void)
{
    void (*get_version)(unsigned *major, unsigned *minor, unsigned *patch);
    *(void **)&get_version = dlsym(RTLD_DEFAULT, "LLVMGetVersion");
    unsigned major = 0;
    if (get_version)
        get_version(&major, NULL, NULL);
    return major;
}

/* The advisor is beside this file, which may have been loaded through a symbolic link. */
static void *open_advisor(void)
{
    Dl_info self;
    char folder[PATH_MAX], path[PATH_MAX + sizeof ADVISOR_FILE];
    if (!dladdr((void *)register_nothing, &self) || !realpath(self.dli_fname, folder))
        return dlopen(ADVISOR_FILE, RTLD_LAZY);
    *strrchr(folder, '/') = '\0';
    snprintf(path, sizeof path, "%s/" ADVISOR_FILE, folder);
    return dlopen(path, RTLD_LAZY);
}

struct plugin_info llvmGetPassPluginInfo(void)
{
    struct plugin_info info = {1, "inlay", PACKAGE_VERSION, register_nothing};
    if (host_version() != SUPPORTED_LLVM) {
        trouble_tell(NOTICE_LEFT_OUT,
                     "%s ran untouched, because it does not use LLVM %d; build with clang-%d",
                     program_invocation_short_name, SUPPORTED_LLVM, SUPPORTED_LLVM);
        return info;
    }
    void *advisor = open_advisor();
    void *entry = advisor ? dlsym(advisor, "inlay_llvm_register") : NULL;
    if (entry)
        *(void **)&info.register_callbacks = entry;
    else
        trouble_tell(NOTICE_TROUBLE, "%s ran untouched: %s", program_invocation_short_name, dlerror());
    return info;
}
