#include "dialects/dotnet/helpers.h"

#include <fnmatch.h>
#include <string.h>

#include "base/memory.h"

#define HELPER_PREFIX "CORINFO_HELP_"

const char *dotnet_helper_purpose(const char *name)
{
    /* The first that matches counts. */
    static const struct {
        const char *pattern, *purpose;
    } helpers[] = {
        {"*PROFILE*", "profiling, until the method tiers up"},
        {"PATCHPOINT*", "moving a running loop to optimised code"},
        {"NEW*ARR*", "new arrays"},
        {"NEW*", "new objects"},
        {"BOX*", "boxing"},
        {"UNBOX*", "unboxing"},
        {"*ASSIGN_*REF*", "the write barrier"},
        {"BULK_WRITEBARRIER", "the write barrier"},
        {"ARRADDR_ST", "type checks of array stores"},
        {"ISINSTANCEOF*", "type tests"},
        {"CHKCAST*", "casts"},
        {"RUNTIMEHANDLE_*", "generic lookups"},
        {"VIRTUAL_FUNC_PTR", "finding a virtual method"},
        {"*THREADSTATIC_BASE*", "thread statics"},
        {"*STATIC_BASE*", "static fields"},
        {"MON_*", "locks"},
        {"*THROW*", "exceptions"},
    };
    if (strncmp(name, HELPER_PREFIX, strlen(HELPER_PREFIX)) != 0)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(helpers); i++)
        if (fnmatch(helpers[i].pattern, name + strlen(HELPER_PREFIX), 0) == 0)
            return helpers[i].purpose;
    return NULL;
}
