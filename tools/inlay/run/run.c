#include "run/run.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "notice.h"
#include "run/embedded.h"
#include "run/scratch.h"
#include "run/signals.h"

void run_note_trouble(struct run *run, const inlay_error *error)
{
    if (!run->has_trouble)
        run->trouble = *error;
    run->has_trouble = true;
}

/* Enough for a large program that compiles everything in its script several times. */
static uint64_t journal_limit(const struct run_request *request)
{
    enum { LEAST_BYTES = 4 << 20, BYTES_PER_NODE = 128 };
    if (!request->options.limits_journals)
        return 0;
    return LEAST_BYTES + (uint64_t)BYTES_PER_NODE * inlay_table_sizes(request->script).nodes;
}

bool run_has_full_journals(const struct run *run)
{
    uint64_t limit = journal_limit(&run->request);
    for (size_t i = 0; limit && i < run->journals.count; i++)
        if (run->journals.processes[i].size >= limit)
            return true;
    return limit && run->journals.count >= MAX_LIMITED_JOURNALS;
}

/* ---- Before the clock starts ---- */

const char *run_path(const struct run *run, const char *name)
{
    return temporary(text_format("%s/%s", run->folder, name));
}

static inlay_status write_settings(void *user, FILE *stream, inlay_error *error)
{
    (void)error;
    const struct run_request *request = user;
    const struct run_options *options = &request->options;
    struct settings settings = {
        .records = options->records,
        .samples = options->samples,
        .replays = request->script != NULL,
        .ignores_profiles = options->ignores_profiles,
        .strict = options->strict,
        .verbose = options->verbose,
        .unlisted_methods = options->unlisted_methods,
        .unlisted_calls = options->unlisted_calls,
        .journal_limit = journal_limit(request),
    };
    snprintf(settings.release, sizeof settings.release, "%s", inlay_version());
    snprintf(settings.process, sizeof settings.process, "%s", options->process ? options->process : "");
    fwrite(&settings, sizeof settings, 1, stream);
    return INLAY_OK;
}

/* Every process maps the one image, so none parses the script, and all number its nodes as we do. */
static bool write_files(struct run *run, inlay_error *error)
{
    const struct run_request *request = &run->request;
    mode_t inherited_mask = umask(S_IRWXG | S_IRWXO);
    inlay_status status = inlay_publish(run_path(run, SETTINGS_FILE), write_settings, &run->request, error);
    if (status == INLAY_OK && request->script)
        status =
            inlay_table_save(request->script, run_path(run, SCRIPT_FILE), INLAY_FORMAT_IMAGE, NULL, error);
    if (status == INLAY_OK && request->exported_name)
        status = inlay_table_save(request->script, run_path(run, request->exported_name),
                                  request->exported_format, NULL, error);
    umask(inherited_mask);
    return status == INLAY_OK;
}

static bool prepare(struct run *run, inlay_error *error)
{
    run->folder = scratch_make(error);
    if (!run->folder || !write_files(run, error))
        return false;
    run->notices = notice_listen(run->folder);
    run->open_settings = open(run_path(run, SETTINGS_FILE), O_RDONLY | O_CLOEXEC);
    run->locked_folder = open(run->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(run->locked_folder, LOCK_SH);
    run->environment = environment_inherit();
    environment_set(&run->environment, RUN_VARIABLE, run->folder);
    if (run->request.exported_name)
        environment_set(&run->environment, SCRIPT_VARIABLE, run_path(run, run->request.exported_name));
    const struct host *host = run->request.host;
    if (host->embeds_library && !embedded_prepare(run, error))
        return false;
    return !host->prepare_environment || host->prepare_environment(run, &run->environment, error);
}

/* ---- After it has stopped ---- */

static bool audit(struct run *run, inlay_error *error)
{
    if (inlay_open(&run->audited_script, run_path(run, SCRIPT_FILE), NULL, error) != INLAY_OK)
        return false;
    run->audit = audit_journals(&run->journals, run->audited_script, run->request.options.verbose);
    run->audit.is_of_embedder = run->request.host->embeds_library;
    return true;
}

static void gather_results(struct run *run)
{
    inlay_error error;
    strays_find_survivors(&run->strays, run->folder);
    if (run->request.host->embeds_library && !embedded_collect(run, &error))
        run_note_trouble(run, &error);
    if (!journals_read(&run->journals, run->folder, &error) || !journals_are_complete(&run->journals, &error))
        run_note_trouble(run, &error);
    if (!strays_read_notices(&run->strays, run->notices, &error))
        run_note_trouble(run, &error);
    if (run->request.options.audits && run->journals.hooked && !audit(run, &error))
        run_note_trouble(run, &error);
    if (run->request.host->clean_up)
        run->request.host->clean_up(run);
}

/* ---- The run ---- */

static bool start_and_wait(struct run *runs, size_t count, inlay_error *error)
{
    struct child *children = memory_zeroed(count, sizeof *children);
    for (size_t i = 0; i < count; i++) {
        const struct run_request *request = &runs[i].request;
        children[i] =
            (struct child){request->program, runs[i].environment.entries, request->manner, request->timeout,
                           &runs[i].ending,  request->options.shares_core};
    }
    strays_tell_outer_run(runs[0].request.program);
    int interruption = 0;
    bool ran = children_run(children, count, &interruption, error);
    for (size_t i = 0; i < count; i++)
        runs[i].interruption = interruption;
    free(children);
    return ran;
}

void run_programs(struct run *runs, size_t count)
{
    inlay_error error;
    bool ready = true;
    for (size_t i = 0; i < count; i++) {
        signals_hold();
        runs[i].notices = runs[i].open_settings = runs[i].locked_folder = -1;
        ready = ready && prepare(&runs[i], &error);
    }
    bool ran = ready && start_and_wait(runs, count, &error);
    for (size_t i = 0; i < count; i++) {
        runs[i].started = ran && !runs[i].ending.start_error;
        if (!ran)
            run_note_trouble(&runs[i], &error);
        if (runs[i].started)
            gather_results(&runs[i]);
        /* From now on, a process that starts late reports on its own standard error. */
        if (runs[i].notices >= 0)
            close(runs[i].notices);
        if (runs[i].open_settings >= 0)
            close(runs[i].open_settings);
        if (runs[i].locked_folder >= 0)
            close(runs[i].locked_folder);
    }
}

void run_keep_folder(struct run *run)
{
    scratch_keep(run->folder);
    run->folder = NULL;
}

void run_free(struct run *run)
{
    audit_free(&run->audit);
    inlay_close(run->audited_script);
    inlay_table_free(run->shared_recording);
    journals_free(&run->journals);
    strays_free(&run->strays);
    environment_free(&run->environment);
    printed_free(run->ending.printed);
    scratch_remove(run->folder);
    if (run->started && run->request.manner == CHILD_ATTENDED)
        signals_discard();
    signals_release();
}
