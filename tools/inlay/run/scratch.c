#include "run/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"

enum { OPEN_FOLDERS = 4 };

static struct {
    char **paths;
    size_t count, capacity;
    const char *recording; /* one of the paths, or NULL */
} live;

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void forget(const char *folder)
{
    for (size_t i = 0; i < live.count; i++)
        if (live.paths[i] == folder)
            live.paths[i] = live.paths[--live.count];
    if (live.recording == folder)
        live.recording = NULL;
}

void scratch_keep(char *folder)
{
    forget(folder);
    free(folder);
}

void scratch_note_recording(const char *folder)
{
    live.recording = folder;
}

const char *scratch_keep_recording(void)
{
    const char *folder = live.recording;
    forget(folder);
    return folder;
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

void scratch_remove_all(void)
{
    for (size_t i = 0; i < live.count; i++)
        remove_tree(live.paths[i]);
}

void scratch_adopt(char *folder)
{
    if (!live.paths && atexit(scratch_remove_all) != 0)
        memory_required(NULL);
    live.paths = memory_grow(live.paths, live.count, &live.capacity, sizeof *live.paths);
    live.paths[live.count++] = folder;
}

const char *scratch_usual_parent(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && chosen[0] ? chosen : P_tmpdir;
}

char *scratch_name_without_folder(void)
{
    return text_format("/proc/self/inlay-%d-%.9f", getpid(), clock_seconds());
}

char *scratch_make(const char *parent, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    /* The path must hold after a program changes its directory. */
    char *absolute = realpath(parent, NULL);
    char *folder = absolute ? text_format("%s/inlay-XXXXXX", absolute) : NULL;
    if (folder && mkdtemp(folder)) {
        scratch_adopt(folder);
    } else {
        describe_failure(error, "cannot make a folder in %s: %s; set TMPDIR", escaped(strings, parent),
                         strerror(errno));
        free(folder);
        folder = NULL;
    }
    free(absolute);
    return folder;
}
