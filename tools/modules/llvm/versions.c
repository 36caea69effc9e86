#include "versions.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "file_tags.h"
#include "terms.h"
#include "trouble.h"

enum { PATH_SIZE = PATH_MAX + sizeof ADVISOR_FILE_FORMAT + 16 };

unsigned running_llvm_version(void)
{
    void (*get_version)(unsigned *major, unsigned *minor, unsigned *patch);
    *(void **)&get_version = dlsym(RTLD_DEFAULT, "LLVMGetVersion");
    unsigned major = 0;
    if (get_version)
        get_version(&major, NULL, NULL);
    return major;
}

/* The advisors are beside this file, which may have been loaded through a symbolic link. */
static bool find_advisor(unsigned version, char path[PATH_SIZE])
{
    Dl_info self;
    char own[PATH_MAX];
    if (!dladdr((void *)find_advisor, &self) || !realpath(self.dli_fname, own))
        return false;
    snprintf(path, PATH_SIZE, "%.*s" ADVISOR_FILE_FORMAT, (int)(file_name(own) - own), own, version);
    return access(path, R_OK) == 0;
}

bool advisor_exists(void)
{
    char path[PATH_SIZE];
    return find_advisor(running_llvm_version(), path);
}

bool advisor_is_installed(void)
{
    if (advisor_exists())
        return true;
    unsigned version = running_llvm_version();
    if (version >= OLDEST_LLVM && version <= NEWEST_LLVM)
        trouble_tell_once("ran untouched, because inlay was built without the module for LLVM %u; install "
                          "that version's headers "
                          "(Debian: llvm-%u-dev), and configure and build inlay again",
                          version, version);
    else
        trouble_tell_once("ran untouched, because it does not use LLVM %d to %d", OLDEST_LLVM, NEWEST_LLVM);
    return false;
}

void *advisor_function(const char *name)
{
    char path[PATH_SIZE];
    if (!advisor_is_installed() || !find_advisor(running_llvm_version(), path))
        return NULL;
    /* A function that this build of LLVM lacks must be missed now, and not in the middle of a compilation. */
    void *advisor = dlopen(path, RTLD_NOW);
    void *function = advisor ? dlsym(advisor, name) : NULL;
    if (!function)
        trouble_tell_once("ran untouched, because the module does not fit its LLVM: %s", dlerror());
    return function;
}
