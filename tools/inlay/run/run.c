#include "run/run.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>

#include "hosts/dotnet/environment.h"
#include "hosts/dotnet/warnings.h"

static char *folder_to_remove;

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place)
{
    (void)about;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

static void remove_folder(void)
{
    if (folder_to_remove)
        nftw(folder_to_remove, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    run_keep_folder();
}

void run_keep_folder(void)
{
    free(folder_to_remove);
    folder_to_remove = NULL;
}

/* The path is absolute, since the program may change its directory. */
static const char *make_folder(void)
{
    const char *temporary = getenv("TMPDIR");
    if (!temporary || !temporary[0])
        temporary = P_tmpdir;
    char *parent = realpath(temporary, NULL);
    char *folder = parent ? cli_format("%s/inlay-XXXXXX", parent) : NULL;
    if (!folder || !mkdtemp(folder))
        cli_die("cannot make a folder in %s: %s; set TMPDIR", cli_escaped(temporary), strerror(errno));
    free(parent);
    folder_to_remove = folder;
    atexit(remove_folder);
    return folder;
}

struct run run_begin(const struct arguments *arguments, struct settings settings)
{
    const char *pattern = cli_value(arguments, "process");
    if (pattern && (!pattern[0] || strlen(pattern) >= sizeof settings.process))
        cli_usage_error(arguments, "--process takes a pattern of 1 to %zu bytes",
                        sizeof settings.process - 1);
    snprintf(settings.process, sizeof settings.process, "%s", pattern ? pattern : "");
    snprintf(settings.release, sizeof settings.release, "%s", inlay_version());
    settings.repeatable |= cli_has(arguments, "repeatable");

    struct run run = {.arguments = arguments, .settings = settings};
    child_hold_signals(&run.child);
    run.folder = make_folder();
    return run;
}

static void write_settings(const struct run *run)
{
    char *path = cli_format("%s/" SETTINGS_FILE, run->folder);
    FILE *file = fopen(path, "we");
    if (!file || fwrite(&run->settings, sizeof run->settings, 1, file) != 1 || fclose(file) != 0)
        cli_die("cannot write %s: %s", cli_escaped(path), strerror(errno));
    free(path);
}

void run_program(struct run *run)
{
    write_settings(run);
    environment_prepare(run->folder, run->settings.repeatable, cli_has(run->arguments, "preload"));
    child_run(&run->child, run->arguments->program);
    if (!run->child.started)
        return;

    run->journals = journals_read(run->folder);
    for (size_t i = 0; i < run->journals.count; i++)
        run->hooked += run->journals.processes[i].kind == PROCESS_HOOKED;
    warn_of_unhooked(&run->journals, run->hooked, &run->settings);
    run->lost_records = warn_of_losses(&run->journals);
    if (run->hooked && !run->lost_records)
        warn_of_unoptimised(&run->journals);
}

int run_end(struct run *run, int own_status)
{
    journals_free(&run->journals);
    remove_folder();
    cli_flush();
    int status = child_end_alike(&run->child);
    return status != 0 ? status : run->lost_records ? EXIT_TROUBLE : own_status;
}
