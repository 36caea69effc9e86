#include "run/files.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "run/scratch.h"
#include "run/sealed.h"

#define NO_SNAPSHOT_FILE "no-snapshot"

/* What the files hold. */
struct contents {
    const struct run *run;
    const inlay_table *script; /* or NULL */
};

/* Enough for a large program that compiles everything in its script several times. */
uint64_t run_journal_limit(const struct run_request *request)
{
    enum { LEAST_BYTES = 4 << 20, BYTES_PER_NODE = 128 };
    if (!request->options.limits_journals)
        return 0;
    return LEAST_BYTES + (uint64_t)BYTES_PER_NODE * inlay_table_sizes(request->script).nodes;
}

static inlay_status write_settings(void *user, FILE *stream, inlay_error *error)
{
    (void)error;
    const struct run *run = ((const struct contents *)user)->run;
    const struct run_options *options = &run->request.options;
    struct settings settings = {
        .records = options->records,
        .samples = options->samples,
        .counts_allocation = options->counts_allocation,
        .keeps_launches = options->keeps_launches,
        .replays = run->request.script != NULL,
        .ignores_profiles = options->ignores_profiles,
        .strict = options->strict,
        .verbose = options->verbose,
        .unlisted_methods = options->unlisted_methods,
        .unlisted_calls = options->unlisted_calls,
        .journal_limit = run_journal_limit(&run->request),
    };
    snprintf(settings.release, sizeof settings.release, "%s", inlay_version());
    snprintf(settings.process, sizeof settings.process, "%s", options->process ? options->process : "");
    snprintf(settings.sealed_script, sizeof settings.sealed_script, "%s", run->sealed_script.path);
    fwrite(&settings, sizeof settings, 1, stream);
    return INLAY_OK;
}

/* Every process opens the same image, so none parses the script, and all number its nodes as we do. */
static inlay_status write_image(void *user, FILE *stream, inlay_error *error)
{
    const struct contents *contents = user;
    return inlay_table_write(contents->script, stream, SCRIPT_FILE, INLAY_FORMAT_IMAGE, NULL, error);
}

static inlay_status write_nothing(void *user, FILE *stream, inlay_error *error)
{
    (void)user, (void)stream, (void)error;
    return INLAY_OK;
}

/* The settings name the script, so that comes first. */
static bool write_to_memory(struct run *run, struct contents *contents, inlay_error *error)
{
    return (!contents->script || sealed_write(&run->sealed_script, write_image, contents, error)) &&
           sealed_write(&run->sealed_settings, write_settings, contents, error);
}

static bool fill_folder(const struct run *run, struct contents *contents, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    mode_t inherited_mask = umask(S_IRWXG | S_IRWXO);
    inlay_status status =
        inlay_publish(run_path(strings, run, SETTINGS_FILE), write_settings, contents, error);
    if (status == INLAY_OK && contents->script)
        status = inlay_publish(run_path(strings, run, SCRIPT_FILE), write_image, contents, error);
    if (status == INLAY_OK && !run->request.host->can_be_snapshot)
        status = inlay_publish(run_path(strings, run, NO_SNAPSHOT_FILE), write_nothing, NULL, error);
    umask(inherited_mask);
    return status == INLAY_OK;
}

static bool write_to_folder(struct run *run, const char *parent, struct contents *contents,
                            inlay_error *error)
{
    LOCAL_STRINGS(strings);
    scratch_remove(run->folder); /* that of an earlier attempt */
    run->folder = scratch_make(parent, error);
    run->has_folder = run->folder && fill_folder(run, contents, error);
    if (!run->has_folder)
        return false;
    run->open_settings = open(run_path(strings, run, SETTINGS_FILE), O_RDONLY | O_CLOEXEC);
    run->locked_folder = open(run->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(run->locked_folder, LOCK_SH);
    return true;
}

bool run_files_write(struct run *run, const inlay_table *script, inlay_error *error)
{
    /* A container whose file systems are read-only usually has a /dev/shm that is not. */
    static const char *const other_places[] = {P_tmpdir, "/dev/shm"};
    struct contents contents = {run, script};
    if (!write_to_memory(run, &contents, error))
        return false;
    if (write_to_folder(run, scratch_usual_parent(), &contents, error))
        return true;
    if (!run->request.options.must_start)
        return false;
    for (size_t i = 0; i < COUNT_OF(other_places); i++)
        if (write_to_folder(run, other_places[i], &contents, &(inlay_error){0}))
            return true;
    scratch_remove(run->folder);
    run->folder = scratch_name_without_folder();
    run_note_missing_results(run, error);
    return true;
}

const char *run_files_script_path(struct strings *strings, const struct run *run)
{
    return run->has_folder ? run_path(strings, run, SCRIPT_FILE) : run->sealed_script.path;
}

void run_files_export(const struct run *run, struct environment *environment)
{
    environment_set(environment, RUN_VARIABLE, run->folder);
    environment_set(environment, SEALED_SETTINGS_VARIABLE, run->sealed_settings.path);
}

bool run_files_are_of_this_release(const char *folder, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const char *path = strings_format(strings, "%s/" SETTINGS_FILE, folder);
    FILE *file = fopen(path, "re");
    if (!file)
        return fail_on_file(error, "read", path);
    char release[sizeof((struct settings *)0)->release] = "";
    release[fread(release, 1, sizeof release - 1, file)] = '\0';
    fclose(file);
    if (strcmp(release, inlay_version()) == 0)
        return true;
    describe_failure(error, "that run was started by inlay %s, and only that release can save it",
                     escaped(strings, release));
    return false;
}

bool run_files_allow_snapshot(const char *folder)
{
    LOCAL_STRINGS(strings);
    return access(strings_format(strings, "%s/" NO_SNAPSHOT_FILE, folder), F_OK) != 0;
}

void run_files_close(struct run *run)
{
    sealed_close(&run->sealed_settings);
    sealed_close(&run->sealed_script);
    if (run->has_folder) {
        close(run->open_settings);
        close(run->locked_folder);
    }
}
