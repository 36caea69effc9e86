#include "session.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "naming.h"

/* The folder is gone if this process has outlived the command. */
static bool read_settings(struct session *session)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" SETTINGS_FILE, session->run);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool whole = fread(&session->settings, sizeof session->settings, 1, file) == 1;
    fclose(file);
    if (whole && strncmp(session->settings.release, inlay_version(), sizeof session->settings.release) == 0)
        return true;
    fprintf(stderr, "inlay: the .NET module is from release %s, unlike the command; install both again\n",
            inlay_version());
    return false;
}

static bool open_journal(struct session *session, enum event_kind kind)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s" JOURNAL_ENDING, session->stem);
    if (journal_open(&session->journal, path, kind, process_name(&session->process), session->version))
        return true;
    fprintf(stderr, "inlay: cannot create %s: %s\n", path, strerror(errno));
    return false;
}

void session_decline(struct session *session, enum event_kind why)
{
    open_journal(session, why);
}

bool session_open(struct session *session, const char *runtime_folder)
{
    session->run = secure_getenv(RUN_VARIABLE);
    if (!session->run || !read_settings(session))
        return false;

    /* The files sort in the order that their processes began. */
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    snprintf(session->stem, sizeof session->stem, "%s/%012lld%09ld-%d", session->run, (long long)now.tv_sec,
             now.tv_nsec, getpid());
    if (fnmatch("*/Microsoft.NETCore.App/[0-9]*", runtime_folder, 0) == 0)
        snprintf(session->version, sizeof session->version, "%s", strrchr(runtime_folder, '/') + 1);

    process_identify(&session->process);
    enum event_kind choice = process_choose(&session->process, session->run, session->settings.process);
    if (choice != PROCESS_HOOKED)
        session_decline(session, choice);
    return choice == PROCESS_HOOKED;
}

static inlay_status build_header(const struct session *session, inlay_table **header, inlay_error *error)
{
    const inlay_attribute attributes[] = {
        {INLAY_KEY_ID_SCHEME, DOTNET_ID_SCHEME},
        {KEY_MODE, session->settings.repeatable ? MODE_REPEATABLE : MODE_DEFAULT},
        {KEY_VERSION, session->version},
    };
    const inlay_entry script = {.unlisted_methods = INLAY_FALLBACK_HOST};
    inlay_builder *builder = NULL;
    inlay_status status = inlay_builder_new(&builder, error);
    if (status == INLAY_OK)
        status = inlay_builder_set(builder, INLAY_SCRIPT, &script, error);
    for (size_t i = 0; status == INLAY_OK && i < sizeof attributes / sizeof *attributes; i++)
        status =
            inlay_builder_attribute(builder, INLAY_SCRIPT, attributes[i].key, attributes[i].value, error);
    if (status == INLAY_OK)
        return inlay_builder_finish(builder, header, error);
    inlay_builder_free(builder);
    return status;
}

static inlay_status open_recording(struct session *session, inlay_error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s" RECORDING_ENDING, session->stem);
    inlay_table *header = NULL;
    inlay_status status = build_header(session, &header, error);
    if (status == INLAY_OK)
        status = inlay_recorder_open(&session->policy.recorder, path, header, 0, error);
    inlay_table_free(header);
    return status;
}

static inlay_status open_script(struct session *session, inlay_error *error)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" SCRIPT_FILE, session->run);
    return inlay_open(&session->policy.engine, path, &(inlay_options){.id_scheme = DOTNET_ID_SCHEME}, error);
}

bool session_start(struct session *session)
{
    /* A self-contained program's folder does not name its runtime. */
    if (!session->version[0])
        snprintf(session->version, sizeof session->version, "%u", session->runtime.major);
    if (!open_journal(session, PROCESS_HOOKED))
        return false;

    const struct settings *settings = &session->settings;
    session->policy = (inlay_policy){
        .flags = settings->strict ? INLAY_STRICT : 0,
        .unlisted_methods = settings->unlisted_methods,
        .unlisted_calls = settings->unlisted_calls,
        .name = naming_for_policy,
    };
    inlay_error error;
    if ((settings->replays && open_script(session, &error) != INLAY_OK) ||
        (settings->records && open_recording(session, &error) != INLAY_OK)) {
        journal_trouble(&session->journal, error.message);
        return false;
    }
    return true;
}

void session_report_loss(struct session *session, const char *message)
{
    if (!atomic_exchange(&session->has_lost_records, true))
        journal_trouble(&session->journal, message);
}
