#include "harness.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "coreclr/names/naming.h"
#include "coreclr/terms.h"
#include "launch.h"
#include "log_lines.h"
#include "sample_request.h"
#include "write_tap.h"

enum { NO_FILE = -1, SECOND = 1000000000, MILLISECOND = 1000000 };

static void take_line(const char *line, uint32_t period);
static void begin_period(uint32_t period);

static struct {
    struct session *session;
    uint64_t start;
    atomic_bool is_looking;
    atomic_int file;       /* that the log goes to */
    pthread_mutex_t mutex; /* guards the rest */
    struct log_lines log;
    uint32_t marks;
} harness = {.file = NO_FILE,
             .mutex = PTHREAD_MUTEX_INITIALIZER,
             .log = {.take_line = take_line, .begin_period = begin_period}};

static uint64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

static void take_line(const char *line, uint32_t period)
{
    struct event event = {.kind = HARNESS_LOGGED,
                          .period = period,
                          .milliseconds = (uint32_t)((now() - harness.start) / MILLISECOND)};
    struct batch batch = {0};
    batch_add(&batch, event, (const char *[EVENT_TEXTS]){line});
    journal_append(&harness.session->journal, &batch);
    if (strcmp(line, LOG_CHILD_MEASURES) == 0)
        launch_describe_cores(harness.session);
}

static void begin_period(uint32_t period)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s" SAMPLES_ENDING, harness.session->stem);
    int file = harness.session->settings.samples ? open(path, O_WRONLY | O_CLOEXEC) : NO_FILE;
    if (file < 0)
        return;
    struct period_mark mark = {now(), period};
    (void)!pwrite(file, &mark, sizeof mark, (off_t)(harness.marks++ % PERIOD_MARKS * sizeof mark));
    close(file);
}

/* A benchmark's own writes to any other file cost only the first two tests. */
static void hear(int file, const char *bytes, size_t size)
{
    int log_file = harness.file;
    if (log_file == NO_FILE ? !log_begins_with(bytes, size) : file != log_file)
        return;
    pthread_mutex_lock(&harness.mutex);
    if (atomic_exchange(&harness.file, file) == NO_FILE)
        launch_describe(harness.session, log_is_of_child(bytes, size));
    log_lines_add(&harness.log, bytes, size);
    pthread_mutex_unlock(&harness.mutex);
}

void harness_prepare(struct session *session)
{
    harness.session = session;
    harness.start = now();
    harness.is_looking =
        session->settings.samples || session->settings.counts_allocation || session->settings.keeps_launches;
    if (harness.is_looking)
        launch_note_folder();
}

void harness_look_at(struct compilation *compilation)
{
    if (!harness.is_looking)
        return;
    const char *assembly = naming_assembly(&compilation->methods, compilation->root.callee);
    if (assembly && strcmp(assembly, HARNESS_NAME) == 0 && atomic_exchange(&harness.is_looking, false))
        harness.is_looking = !write_tap_install(hear);
}
