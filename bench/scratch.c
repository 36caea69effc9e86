#include "scratch.h"

#include "cli/cli.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

static char *folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
}

char *scratch_new(void)
{
    static unsigned files;
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = cli_format("%s/inlay-bench-XXXXXX", parent && *parent ? parent : P_tmpdir);
        if (!mkdtemp(folder))
            cli_die("cannot make %s: %s", folder, strerror(errno));
        atexit(remove_folder);
    }
    return cli_format("%s/%u", folder, files++);
}

char *scratch_save(const inlay_table *table, inlay_format format)
{
    char *path = scratch_new();
    inlay_error error;
    cli_must(inlay_table_save(table, path, format, NULL, &error), &error);
    return path;
}

void scratch_remove(char *path)
{
    if (path)
        remove(path);
    free(path);
}

FILE *scratch_open(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file)
        cli_die("%s: %s", cli_escaped(path), strerror(errno));
    return file;
}
