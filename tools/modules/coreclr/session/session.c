#include "session.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "coreclr/names/naming.h"
#include "notice.h"
#include "restart.h"
#include "sample_request.h"

/* With no command left to hear it, the process says it on its own standard error. */
__attribute__((format(printf, 3, 4))) static void tell_command(const struct session *session,
                                                               enum notice_kind kind, const char *format, ...)
{
    struct notice notice = {.kind = (uint8_t)kind};
    va_list values;
    va_start(values, format);
    vsnprintf(notice.text, sizeof notice.text, format, values);
    va_end(values);
    /* A full queue already tells the command that results are missing. */
    if (notice_send(session->run, &notice) || (errno == EAGAIN && kind == NOTICE_UNWRITTEN))
        return;
    char safe[sizeof notice.text];
    inlay_escape(notice.text, safe, sizeof safe);
    fprintf(stderr, "inlay: warning: %s\n", safe);
}

static void report_unreadable_run(const struct session *session, int cause)
{
    const char *program = process_name(&session->process);
    if (cause == EACCES)
        tell_command(
            session, NOTICE_LEFT_OUT,
            "%s ran untouched, because it runs as user %u and the run's files are private; start inlay "
            "as that user",
            program, geteuid());
    else if (cause == ENOENT)
        tell_command(session, NOTICE_LEFT_OUT,
                     "%s ran untouched, because it started after the command had ended or cannot see %s",
                     program, session->run);
    else
        tell_command(session, NOTICE_TROUBLE, "%s cannot read %s: %s", program, session->run,
                     strerror(cause));
}

/* Once the command has ended, its number may be that of another process, whose files must be left alone. */
static bool is_sealed_file(const char *path)
{
    char target[sizeof SEALED_TARGET + 1] = "";
    return path && readlink(path, target, sizeof target - 1) > 0 && strcmp(target, SEALED_TARGET) == 0;
}

static bool read_settings(struct session *session)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" SETTINGS_FILE, session->run);
    const char *sealed = secure_getenv(SEALED_SETTINGS_VARIABLE);
    FILE *file = fopen(is_sealed_file(sealed) ? sealed : path, "re");
    if (!file) {
        report_unreadable_run(session, errno);
        return false;
    }
    bool whole = fread(&session->settings, sizeof session->settings, 1, file) == 1;
    fclose(file);
    if (whole && strncmp(session->settings.release, inlay_version(), sizeof session->settings.release) == 0)
        return true;
    tell_command(session, NOTICE_TROUBLE,
                 "the .NET module is from release %s, unlike the command; install both again",
                 inlay_version());
    return false;
}

/* Creates a private file. A process that runs as root gives it to the user who must read it. */
static int create_file(const struct session *session, const char *ending, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s%s", session->stem, ending);
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    struct stat folder;
    if (file >= 0 && stat(session->run, &folder) == 0 && folder.st_uid != geteuid())
        (void)!fchown(file, folder.st_uid,
                      folder.st_gid); /* if not, the command says that it cannot read it */
    return file;
}

static size_t count_journals(const char *run)
{
    size_t count = 0;
    DIR *folder = opendir(run);
    if (!folder)
        return 0;
    for (const struct dirent *file; (file = readdir(folder));)
        count += strstr(file->d_name, JOURNAL_ENDING) != NULL;
    closedir(folder);
    return count;
}

/* In a full folder, the journal is one that nobody reads, and is at its limit from the start. */
static int create_journal(struct session *session, char path[PATH_MAX])
{
    if (!session->settings.journal_limit || count_journals(session->run) < MAX_LIMITED_JOURNALS)
        return create_file(session, JOURNAL_ENDING, path);
    snprintf(path, PATH_MAX, "%s" JOURNAL_ENDING, session->stem);
    session->settings.journal_limit = 1;
    return memfd_create("inlay", MFD_CLOEXEC);
}

/* A process that cannot write its journal still follows the script. */
static void open_journal(struct session *session, enum process_choice choice)
{
    char path[PATH_MAX];
    const char *program = process_name(&session->process);
    struct event first = {.kind = choice == PROCESS_IS_CHOSEN ? PROCESS_HOOKED : PROCESS_LEFT_ALONE,
                          .flags = choice};
    if (journal_open(&session->journal, create_journal(session, path), first, program, session->version))
        return;
    int cause = errno;
    unlink(path);
    if (choice == PROCESS_IS_CHOSEN)
        tell_command(session, NOTICE_UNWRITTEN, "%s cannot write %s: %s", program, path, strerror(cause));
}

void session_decline(struct session *session, enum process_choice why)
{
    open_journal(session, why);
}

bool session_open(struct session *session, const char *runtime_folder)
{
    session->run = secure_getenv(RUN_VARIABLE);
    if (!session->run)
        return false;
    process_identify(&session->process, session->run);
    if (!read_settings(session))
        return false;

    /* The files sort in the order that their processes began. */
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    snprintf(session->stem, sizeof session->stem, "%s/%012lld%09ld-%d", session->run, (long long)now.tv_sec,
             now.tv_nsec, getpid());
    if (fnmatch("*/Microsoft.NETCore.App/[0-9]*", runtime_folder, 0) == 0)
        snprintf(session->version, sizeof session->version, "%s", strrchr(runtime_folder, '/') + 1);

    enum process_choice choice = process_choose(&session->process, session->settings.process);
    if (process_can_restart(&session->process))
        restart_unless_settings_suit(choice != PROCESS_IS_SDK_TOOL);
    if (choice != PROCESS_IS_CHOSEN)
        session_decline(session, choice);
    return choice == PROCESS_IS_CHOSEN;
}

static void begin_recording(struct session *session)
{
    struct runtime_settings others = session->runtime_settings;
    settings_drop_implied(&others);
    char settings[SETTINGS_TEXT_SIZE];
    const inlay_attribute attributes[] = {
        {INLAY_KEY_ID_SCHEME, session->id_scheme},
        {KEY_MODE, settings_mode(&session->runtime_settings)},
        {KEY_SETTINGS, settings_print(&others, settings)},
        {KEY_VERSION, session->version},
        {KEY_PROCESSOR, session->processor},
        {KEY_CONFIG, session->config},
        {0},
    };
    struct batch batch = {0};
    size_t event = batch_open(&batch, &(struct event){.kind = RECORDING_BEGUN}, sizeof(struct event));
    for (const inlay_attribute *it = attributes; it->key; it++) {
        if (it->value && it->value[0]) {
            batch_add_text(&batch, it->key);
            batch_add_text(&batch, it->value);
        }
    }
    batch_close(&batch, event);
    journal_append(&session->journal, &batch);
}

static bool has_profiles(const inlay_table *script)
{
    inlay_node root = inlay_node_child(script, INLAY_SCRIPT);
    while (root && !inlay_node_value(script, root, INLAY_KEY_PROFILE))
        root = inlay_node_next(script, root);
    return root != INLAY_NONE;
}

/* A script is asked, and recorded again, with the ids that it has. `wanted` is its scheme, or NULL. */
static void choose_id_scheme(struct session *session, const char *wanted)
{
    static const char *const schemes[] = {DOTNET_FIRST_ID_SCHEME, DOTNET_ID_SCHEME, DOTNET_ASYNC_ID_SCHEME};
    bool has_async = runtime_has_async_forms(&session->runtime) &&
                     (session->runtime.always_has_async_forms ||
                      settings_is_on(&session->runtime_settings, "RuntimeAsync"));
    session->id_scheme = has_async ? DOTNET_ASYNC_ID_SCHEME : DOTNET_ID_SCHEME;
    for (size_t i = 0; wanted && i < sizeof schemes / sizeof *schemes; i++)
        if (strcmp(wanted, schemes[i]) == 0)
            session->id_scheme = schemes[i];
    session->has_first_id_scheme = strcmp(session->id_scheme, DOTNET_FIRST_ID_SCHEME) == 0;
    session->has_async_id_scheme = strcmp(session->id_scheme, DOTNET_ASYNC_ID_SCHEME) == 0;
}

/* Only a sealed file is safe to map: if someone truncated the other, the program would die of SIGBUS. */
static inlay_status load_script(const struct session *session, inlay_table **script, inlay_error *error)
{
    if (is_sealed_file(session->settings.sealed_script))
        return inlay_table_load(script, session->settings.sealed_script, NULL, error);
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" SCRIPT_FILE, session->run);
    return inlay_table_load(script, path, &(inlay_options){.flags = INLAY_COPY}, error);
}

static inlay_status open_script(struct session *session, inlay_error *error)
{
    inlay_table *script = NULL;
    inlay_status status = load_script(session, &script, error);
    if (status != INLAY_OK)
        return status;
    choose_id_scheme(session, inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME));
    session->replays_profiles = !session->settings.ignores_profiles && has_profiles(script);
    return inlay_open_table(&session->policy.engine, script,
                            &(inlay_options){.id_scheme = session->id_scheme}, error);
}

/* An alternative JIT compiles the methods that DOTNET_AltJit names, and the module stands only before the
 * main one. */
static void journal_settings(struct session *session)
{
    char settings[SETTINGS_TEXT_SIZE];
    const char *chosen = setting_text("AltJit"), *library = setting_text("AltJitName");
    const char *texts[EVENT_TEXTS] = {settings_print(&session->runtime_settings, settings),
                                      chosen && chosen[0] ? library : NULL};
    struct batch batch = {0};
    batch_add(&batch, (struct event){.kind = PROCESS_SETTINGS, .flags = SETTINGS_OF_ENVIRONMENT}, texts);
    batch_add(&batch, (struct event){.kind = PROCESS_SETTINGS, .flags = SETTINGS_OF_SURROUNDINGS},
              (const char *[EVENT_TEXTS]){session->processor, session->config});
    journal_append(&session->journal, &batch);
}

static void start_sampling(struct session *session)
{
    char path[PATH_MAX], message[PATH_MAX];
    int file = create_file(session, SAMPLES_ENDING, path);
    int cause = file < 0 ? errno : sample_request_send(path, arch_finish_call);
    if (file >= 0)
        close(file);
    if (!cause)
        return;
    unlink(path);
    snprintf(message, sizeof message, "cannot sample its CPU time: %s", strerror(cause));
    journal_trouble(&session->journal, message);
}

bool session_start(struct session *session)
{
    /* A self-contained program's folder does not name its runtime. */
    if (!session->version[0])
        snprintf(session->version, sizeof session->version, "%s", session->runtime.major_version);
    open_journal(session, PROCESS_IS_CHOSEN);

    session->runtime_settings = settings_inherited(session->runtime.decimal_settings);
    arch_describe_processor(session->processor);
    config_read(session->process.config_path, session->config);
    journal_settings(session);
    choose_id_scheme(session, NULL);

    const struct settings *settings = &session->settings;
    session->policy = (inlay_policy){
        .flags = settings->strict ? INLAY_STRICT : 0,
        .unlisted_methods = settings->unlisted_methods,
        .unlisted_calls = settings->unlisted_calls,
        .name = naming_for_policy,
        .assembly = naming_assembly_for_policy,
    };
    inlay_error error;
    if (settings->replays && open_script(session, &error) != INLAY_OK) {
        tell_command(session, NOTICE_TROUBLE, "%s ran untouched: %s", process_name(&session->process),
                     error.message);
        return false;
    }
    if (settings->records)
        begin_recording(session);
    if (settings->samples)
        start_sampling(session);
    return true;
}

void session_report_loss(struct session *session, const char *message)
{
    if (!atomic_exchange(&session->has_lost_records, true))
        journal_trouble(&session->journal, message);
}
