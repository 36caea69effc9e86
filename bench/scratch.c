#include "scratch.h"

#include "cli/exit.h"
#include "run/scratch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

char *scratch_new(void)
{
    static char *folder;
    static unsigned files;
    inlay_error error;
    if (!folder)
        folder = scratch_make(scratch_usual_parent(), &error);
    if (!folder)
        cli_die_of(&error);
    return text_format("%s/%u", folder, files++);
}

char *scratch_save(const inlay_table *table, inlay_format format)
{
    char *path = scratch_new();
    inlay_error error;
    cli_must(inlay_table_save(table, path, format, NULL, &error), &error);
    return path;
}

void scratch_delete(char *path)
{
    if (path)
        remove(path);
    free(path);
}

FILE *scratch_open(const char *path, const char *mode)
{
    LOCAL_STRINGS(strings);
    FILE *file = fopen(path, mode);
    if (!file)
        cli_die("%s: %s", escaped(strings, path), strerror(errno));
    return file;
}
