#include "run/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"

enum { OPEN_FOLDERS = 4 };

static struct {
    char **paths;
    size_t count, capacity;
} live;

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    remove(path);
    return 0;
}

void scratch_keep(char *folder)
{
    for (size_t i = 0; i < live.count; i++)
        if (live.paths[i] == folder)
            live.paths[i] = live.paths[--live.count];
    free(folder);
}

static void remove_tree(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void scratch_remove(char *folder)
{
    if (folder)
        remove_tree(folder);
    scratch_keep(folder);
}

static void remove_all(void)
{
    for (size_t i = 0; i < live.count; i++)
        remove_tree(live.paths[i]);
}

char *scratch_make(inlay_error *error)
{
    if (!live.paths && atexit(remove_all) != 0)
        memory_required(NULL);
    live.paths = memory_grow(live.paths, live.count, &live.capacity, sizeof *live.paths);

    const char *chosen = getenv("TMPDIR");
    if (!chosen || !chosen[0])
        chosen = P_tmpdir;
    /* The path must hold after a program changes its directory. */
    char *parent = realpath(chosen, NULL);
    char *folder = parent ? text_format("%s/inlay-XXXXXX", parent) : NULL;
    if (folder && mkdtemp(folder)) {
        live.paths[live.count++] = folder;
    } else {
        describe_failure(error, "cannot make a folder in %s: %s; set TMPDIR", escaped(chosen),
                         strerror(errno));
        free(folder);
        folder = NULL;
    }
    free(parent);
    return folder;
}
