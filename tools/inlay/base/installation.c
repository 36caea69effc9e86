#include "base/installation.h"

#include <stdlib.h>
#include <string.h>

#include "base/strings.h"

#ifndef MODULE_FOLDER
#define MODULE_FOLDER "/usr/local/lib/inlay"
#define MANUAL_FOLDER "/usr/local/share/doc/inlay"
#endif

/* `places` are relative to the command's folder, and end in NULL. */
static char *find(const char *name, const char *const *places, const char *configured_folder)
{
    LOCAL_STRINGS(strings);
    char *command = realpath("/proc/self/exe", NULL);
    char *path = NULL;
    if (command)
        *strrchr(command, '/') = '\0';
    for (; command && !path && *places; places++)
        path = realpath(strings_format(strings, "%s/%s/%s", command, *places, name), NULL);
    free(command);
    return path ? path : realpath(strings_format(strings, "%s/%s", configured_folder, name), NULL);
}

char *installation_find_module(const char *name)
{
    /* The first two are those of a build tree. */
    static const char *const places[] = {".", ".libs", "../lib/inlay", NULL};
    return find(name, places, MODULE_FOLDER);
}

char *installation_find_manual(void)
{
    static const char *const places[] = {"../share/doc/inlay", NULL};
    return find("README.md", places, MANUAL_FOLDER);
}
