#include "hosts/module_file.h"

#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"

#ifndef MODULE_FOLDER
#define MODULE_FOLDER "/usr/local/lib/inlay"
#endif

/* What would split a path in LD_PRELOAD, or in a compiler's list of plugins or of options. */
#define SEPARATORS " \t\n:;="

static char *real_path_in(const char *folder, const char *place, const char *name)
{
    LOCAL_STRINGS(strings);
    return realpath(strings_format(strings, "%s%s/%s", folder, place, name), NULL);
}

/* Beside the command in the build tree; else installed, and perhaps moved with its prefix. */
static char *find_module(const char *name)
{
    char *command = realpath("/proc/self/exe", NULL);
    char *path = NULL;
    if (command) {
        static const char *const places[] = {"", "/.libs", "/../lib/inlay"};
        *strrchr(command, '/') = '\0';
        for (size_t i = 0; !path && i < COUNT_OF(places); i++)
            path = real_path_in(command, places[i], name);
    }
    free(command);
    return path ? path : real_path_in(MODULE_FOLDER, "", name);
}

const char *module_file_listable(struct strings *strings, const struct module_file *module,
                                 const char *folder, inlay_error *error)
{
    const char *path = strings_keep(strings, find_module(module->name));
    const char *link = strings_format(strings, "%s/%s", folder, module->name);
    if (!path)
        describe_failure(error, "cannot find " MODULE_FOLDER "/%s; it is built %s", module->name,
                         module->when_built);
    else if (!strpbrk(path, SEPARATORS))
        return path;
    else if (strpbrk(link, SEPARATORS))
        describe_failure(
            error, "cannot load %s from a path with a space, ':', ';' or '='; set TMPDIR to one without",
            escaped(strings, path));
    else if (symlink(path, link) != 0)
        describe_file_failure(error, "create", link);
    else
        return link;
    return NULL;
}
