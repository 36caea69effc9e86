#include "launch.h"

#include <fcntl.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "coreclr/terms.h"
#include "link_tree.h"

static char first_folder[PATH_MAX];

void launch_note_folder(void)
{
    if (!getcwd(first_folder, sizeof first_folder))
        first_folder[0] = '\0';
}

static void add(struct batch *batch, enum launch_item item, const char *text)
{
    batch_add(batch, (struct event){.kind = LAUNCH_DESCRIBED, .flags = item},
              (const char *[EVENT_TEXTS]){text});
}

static void add_each(struct batch *batch, enum launch_item item, const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return;
    char *text = NULL;
    for (size_t capacity = 0; getdelim(&text, &capacity, '\0', file) > 0;)
        add(batch, item, text);
    free(text);
    fclose(file);
}

/* ---- Keeping the build ---- */

/*
 * The length of the path of the folder that the harness will delete, or 0. The process runs in
 * BUILD/bin/CONFIGURATION/FRAMEWORK, or from BenchmarkDotNet 0.16 on somewhere below the project's .bdn.
 */
static size_t length_of_build(void)
{
    size_t length = 0;
    for (const char *at = first_folder; (at = strchr(at, '/')); at++) {
        if (strncmp(at, "/bin/", strlen("/bin/")) == 0)
            length = (size_t)(at - first_folder);
        else if (strncmp(at, "/.bdn/", strlen("/.bdn/")) == 0)
            length = (size_t)(at - first_folder) + strlen("/.bdn");
    }
    return length;
}

/* Makes the folders of a path that end at or after `start`, but for the last. */
static void make_parents(char *path, size_t start)
{
    for (char *slash = path + start; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        mkdir(path, S_IRWXU);
    }
}

/*
 * The files are linked into a folder beside the build, so that a relative path from there to the project's
 * own files still holds. MSBuild does not look into a folder whose name starts with a dot.
 */
static void keep_build(struct session *session, struct batch *batch)
{
    size_t length = length_of_build();
    const char *name = memrchr(first_folder, '/', length);
    if (!name || strchr(session->process.path, '/'))
        return;
    char build[PATH_MAX], kept[PATH_MAX], folder[PATH_MAX];
    int parent = (int)(name - first_folder);
    snprintf(build, sizeof build, "%.*s", (int)length, first_folder);
    if (snprintf(kept, sizeof kept, "%.*s/.%s-%s", parent, build, strrchr(session->run, '/') + 1,
                 build + parent + 1) >= (int)sizeof kept ||
        snprintf(folder, sizeof folder, "%s%s", kept, first_folder + length) >= (int)sizeof folder)
        return;
    /* The command must hear of the folder even if the process is killed while it fills it. */
    struct batch first = {0};
    batch_add(&first, (struct event){.kind = LAUNCH_DESCRIBED, .flags = LAUNCH_KEPT_FOLDER},
              (const char *[EVENT_TEXTS]){kept, build});
    journal_append(&session->journal, &first);
    make_parents(folder, strlen(kept));
    /* If an earlier case has made the copy, the build may also hold what that case left there. */
    if (access(folder, F_OK) == 0 || link_tree(AT_FDCWD, first_folder, AT_FDCWD, folder))
        add(batch, LAUNCH_FOLDER, folder);
}

void launch_describe(struct session *session, bool is_generated)
{
    struct batch batch = {0};
    add_each(&batch, LAUNCH_WORD, "/proc/self/cmdline");
    char executable[PATH_MAX] = "";
    if (session->settings.keeps_launches && first_folder[0] &&
        readlink("/proc/self/exe", executable, sizeof executable - 1) > 0) {
        add(&batch, LAUNCH_EXECUTABLE, executable);
        add_each(&batch, LAUNCH_VARIABLE, "/proc/self/environ");
        if (!is_generated)
            add(&batch, LAUNCH_FOLDER, first_folder);
    }
    /* The findings of a sampled run need what the assemblies declare. */
    if (is_generated && (session->settings.keeps_launches || session->settings.samples))
        keep_build(session, &batch);
    journal_append(&session->journal, &batch);
}

void launch_describe_cores(struct session *session)
{
    cpu_set_t cores;
    if (!session->settings.keeps_launches || sched_getaffinity(getpid(), sizeof cores, &cores) != 0)
        return;
    char flags[CPU_SETSIZE + 1] = "";
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        flags[core] = CPU_ISSET(core, &cores) ? '1' : '0';
    struct batch batch = {0};
    add(&batch, LAUNCH_CORES, flags);
    journal_append(&session->journal, &batch);
}
