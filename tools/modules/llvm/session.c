#include "session.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "protocol.h"
#include "terms.h"
#include "trouble.h"

/* Nothing here is ever freed, since other threads may still be compiling when the process exits. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static bool is_open;
static inlay_policy policy;
static struct stat loaded_script;

bool session_is_wanted(void)
{
    return getenv(SCRIPT_VARIABLE) || getenv(RECORD_VARIABLE);
}

static void warn(void *user, const inlay_error *warning)
{
    (void)user;
    trouble_tell(NOTICE_LEFT_OUT, "%s", warning->message);
}

/* To compile without the script would give other code than was asked for, and the build would keep it. */
static void open_files(const char *script)
{
    /* A mapped script that someone truncates would kill a long-lived JIT with SIGBUS. */
    inlay_options options = {
        .flags = INLAY_COPY, .id_scheme = LLVM_ID_SCHEME "\n" LLVM_FIRST_ID_SCHEME, .warn = warn};
    inlay_error error, of_script;
    if (inlay_start(&policy, &(inlay_setup){.options = &options}, &error) == INLAY_OK)
        return;
    policy.flags = getenv(STRICT_VARIABLE) ? INLAY_STRICT : 0;
    if (script && inlay_open(&policy.engine, script, &options, &of_script) != INLAY_OK) {
        trouble_tell(NOTICE_TROUBLE, "%s", of_script.message);
        _Exit(EXIT_FAILURE);
    }
    session_report_loss(&error);
}

static bool has_changed(const char *script)
{
    struct stat now, before = loaded_script;
    if (stat(script, &now) != 0)
        return false;
    loaded_script = now;
    return now.st_ino != before.st_ino || now.st_size != before.st_size ||
           now.st_mtim.tv_sec != before.st_mtim.tv_sec || now.st_mtim.tv_nsec != before.st_mtim.tv_nsec;
}

inlay_policy session_policy(void)
{
    const char *script = getenv(SCRIPT_VARIABLE);
    inlay_error error;
    pthread_mutex_lock(&mutex);
    bool is_stale = script && has_changed(script);
    if (!is_open)
        open_files(script);
    else if (is_stale && policy.engine && inlay_reload(policy.engine, &error) != INLAY_OK)
        trouble_tell(NOTICE_LEFT_OUT, "%s; the script stays as it was", error.message);
    is_open = true;
    pthread_mutex_unlock(&mutex);
    return policy;
}

void session_report_loss(const inlay_error *error)
{
    static atomic_flag has_reported = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_reported))
        trouble_tell(NOTICE_UNWRITTEN, "the recording is incomplete: %s", error->message);
}
