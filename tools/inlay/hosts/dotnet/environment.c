#include "hosts/dotnet/environment.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/cli.h"
#include "protocol.h"

#ifndef MODULE_FOLDER
#define MODULE_FOLDER "/usr/local/lib/inlay"
#endif
#define MODULE_FILE "inlay-coreclr.so"
#define PROFILER_CLASS "{6f0c1f0e-52d1-4c7b-9b55-1a7e4d3c8a21}"
#define PROFILER_LIST "CORECLR_NOTIFICATION_PROFILERS"
#define PROFILER_LIST_64 PROFILER_LIST "_64"

/* What would split a path in LD_PRELOAD or in the list of profilers. */
#define SEPARATORS " \t\n:;="

static void set(const char *name, const char *value)
{
    if (setenv(name, value, 1) != 0)
        cli_die("cannot set %s: %s", name, strerror(errno));
}

/* Puts an item first in a list, and keeps the rest. */
static void prepend(const char *name, const char *item, const char *separator)
{
    const char *old = getenv(name);
    char *value = old && old[0] ? cli_format("%s%s%s", item, separator, old) : cli_format("%s", item);
    set(name, value);
    free(value);
}

/* Beside the command in the build tree; else installed, and perhaps moved with its prefix. */
static char *find_module(void)
{
    char *command = realpath("/proc/self/exe", NULL);
    char *module = NULL;
    if (command) {
        static const char *const places[] = {"", "/.libs", "/../lib/inlay"};
        *strrchr(command, '/') = '\0';
        for (size_t i = 0; !module && i < COUNT_OF(places); i++) {
            char *path = cli_format("%s%s/" MODULE_FILE, command, places[i]);
            module = realpath(path, NULL);
            free(path);
        }
    }
    free(command);
    if (!module)
        module = realpath(MODULE_FOLDER "/" MODULE_FILE, NULL);
    if (!module)
        cli_die("cannot find " MODULE_FOLDER "/" MODULE_FILE
                "; it is built on Linux x64, with shared libraries");
    return module;
}

static char *listable_module(const char *folder)
{
    char *module = find_module();
    if (!strpbrk(module, SEPARATORS))
        return module;
    char *link = cli_format("%s/" MODULE_FILE, folder);
    if (strpbrk(link, SEPARATORS))
        cli_die("cannot load %s from a path with a space, ':', ';' or '='; set TMPDIR to one without",
                cli_escaped(module));
    if (symlink(module, link) != 0)
        cli_die("cannot create %s: %s", cli_escaped(link), strerror(errno));
    free(module);
    return link;
}

static bool profilers_are_off(void)
{
    static const char *const switches[] = {"DOTNET_EnableDiagnostics", "DOTNET_EnableDiagnostics_Profiler",
                                           "COMPlus_EnableDiagnostics", "COMPlus_EnableDiagnostics_Profiler"};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        const char *value = getenv(switches[i]);
        if (value && value[0] && strtoul(value, NULL, 16) == 0)
            return true;
    }
    return false;
}

static void load_by_preloading(const char *module)
{
    prepend("LD_PRELOAD", module, ":");
    /* Otherwise a child built with AddressSanitizer refuses to start. */
    prepend("ASAN_OPTIONS", "verify_asan_link_order=0", ":");
}

/*
 * A notification profiler leaves the ordinary place to any other. .NET 9 and 10 need the last ';'. Where
 * there is a list for 64-bit processes, the runtime reads only that one.
 */
static void load_as_profiler(const char *module)
{
    const char *enabled = getenv("CORECLR_ENABLE_NOTIFICATION_PROFILERS");
    if (!enabled || strtoul(enabled, NULL, 16) == 0) {
        unsetenv(PROFILER_LIST);
        unsetenv(PROFILER_LIST_64);
    }
    char *item = cli_format("%s=" PROFILER_CLASS ";", module);
    set("CORECLR_ENABLE_NOTIFICATION_PROFILERS", "1");
    prepend(PROFILER_LIST, item, "");
    const char *list_64 = getenv(PROFILER_LIST_64);
    if (list_64 && list_64[0])
        prepend(PROFILER_LIST_64, item, "");
    free(item);
}

/* A build server would keep these variables, and hand them to later builds. */
static void forbid_build_servers(void)
{
    set("MSBUILDDISABLENODEREUSE", "1");
    set("DOTNET_CLI_USE_MSBUILD_SERVER", "0");
    set("UseSharedCompilation", "false");
    set("UseRazorBuildServer", "false");
}

void environment_prepare(const char *folder, bool repeatable, bool preload)
{
    char *module = listable_module(folder);
    if (preload || profilers_are_off())
        load_by_preloading(module);
    else
        load_as_profiler(module);
    free(module);

    set(RUN_VARIABLE, folder);
    forbid_build_servers();
    if (repeatable) {
        set("DOTNET_TieredCompilation", "0");
        set("DOTNET_ReadyToRun", "0");
    }
}
