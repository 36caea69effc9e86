#include "process.h"

#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "file_tags.h"

static bool is_like(const char *name, const char *pattern)
{
    return fnmatch(pattern, name, 0) == 0;
}

/* Links such as cc and ld say little, so this goes by the program's own file. */
enum tool process_tool(void)
{
    char path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) < 0)
        return TOOL_OTHER;
    const char *name = file_name(path), *called = program_invocation_short_name;
    if (is_like(name, "clang") || is_like(name, "clang-[0-9]*") || is_like(name, "clang++*") ||
        is_like(name, "clang-cl*"))
        return TOOL_CLANG;
    /* One program is also the linker for Windows, macOS and WebAssembly, by the name that it is called by. */
    if (is_like(name, "lld") || is_like(name, "lld-[0-9]*") || is_like(name, "ld.lld*"))
        return is_like(called, "*ld.lld*") || is_like(called, "ld") ? TOOL_LLD : TOOL_OTHER;
    if (is_like(name, "ld") || is_like(name, "*-ld") || is_like(name, "*ld.bfd") ||
        is_like(name, "*ld.gold") || is_like(name, "mold"))
        return TOOL_OTHER_LINKER;
    /* rustup's stand-in has that name too. */
    return is_like(name, "rustc") && dlsym(RTLD_DEFAULT, "LLVMContextCreate") ? TOOL_RUSTC : TOOL_OTHER;
}

static char **arguments;

static void read_arguments(void)
{
    FILE *file = fopen("/proc/self/cmdline", "re");
    for (size_t count = 0; file; count++) {
        char **longer = realloc(arguments, (count + 1) * sizeof *longer), *word = NULL;
        if (!longer) {
            arguments = NULL;
            break;
        }
        arguments = longer;
        arguments[count] = getdelim(&word, &(size_t){0}, '\0', file) > 0 ? word : NULL;
        if (!arguments[count]) {
            free(word);
            break;
        }
    }
    if (file)
        fclose(file);
}

char **process_arguments(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_arguments);
    return arguments;
}
