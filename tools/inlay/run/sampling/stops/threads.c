#include "run/sampling/stops/threads.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/keyed.h"
#include "base/memory.h"
#include "run/sampling/proc_threads.h"

/* A thread is idle once this many looks have found it unchanged. That matters only among many threads. */
enum { LOOKS_UNTIL_IDLE = 4, MANY_THREADS = 24 };

/* The CPU time that idle and unknown threads may use before all are looked at. */
enum { TOLERATED_TIME = 500000 };

enum { PATH_SIZE = 64 };

int threads_open(struct threads *threads, int process)
{
    *threads = (struct threads){.folder = open_thread_folder(process)};
    return threads->folder && faccessat(process, "schedstat", R_OK, 0) == 0 ? 0 : errno;
}

static void close_files(const struct thread *thread)
{
    close(thread->times_file);
    if (thread->state_file >= 0)
        close(thread->state_file);
}

void threads_close(struct threads *threads)
{
    for (size_t i = 0; i < threads->count; i++)
        close_files(&threads->items[i]);
    free(threads->items);
    if (threads->folder)
        closedir(threads->folder);
}

/* ---- One thread ---- */

/* An open file stays with its thread, so it never tells of another that has been given the same id. */
static int open_file(const struct threads *threads, pid_t id, const char *name)
{
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%d/%s", id, name);
    return openat(dirfd(threads->folder), path, O_RDONLY | O_CLOEXEC);
}

static bool read_text(int file, char *text, size_t capacity)
{
    ssize_t size = pread(file, text, capacity - 1, 0);
    text[size > 0 ? size : 0] = '\0';
    return size > 0;
}

/* The file has the time on a core, the time waiting for one, and the turns. */
void thread_read_times(struct thread *thread)
{
    char text[80], *rest = text;
    thread->has_ended = !read_text(thread->times_file, text, sizeof text);
    uint64_t time = strtoull(rest, &rest, 10);
    if (thread->has_ended || time < thread->time)
        return;
    thread->time = time;
    thread->waits = strtoull(rest, &rest, 10);
    thread->turns = strtoull(rest, NULL, 10);
}

/* The file starts with "ID (NAME) STATE", and the name may hold any character. */
void thread_read_state(const struct threads *threads, struct thread *thread)
{
    enum { SPACES_BEFORE_CORE = 37 };
    char text[1024];
    if (thread->state_file < 0)
        thread->state_file = open_file(threads, thread->id, "stat");
    read_text(thread->state_file, text, sizeof text);
    const char *start = strchr(text, '('), *end = strrchr(text, ')');
    thread->is_runnable = start && end && strncmp(end, ") R", strlen(") R")) == 0;
    if (!thread->is_runnable)
        return;
    snprintf(thread->name, sizeof thread->name, "%.*s", (int)(end - start - 1), start + 1);
    for (int spaces = 0; *end && spaces < SPACES_BEFORE_CORE; end++)
        spaces += *end == ' ';
    thread->core = (int)strtol(end, NULL, 10);
}

/* ---- The list ---- */

static int compare_ids(const void *first, const void *second)
{
    return compare_numbers((uint64_t)((const struct thread *)first)->id,
                           (uint64_t)((const struct thread *)second)->id);
}

static struct thread *find_among(struct thread *items, size_t count, pid_t id)
{
    return count ? bsearch(&(struct thread){.id = id}, items, count, sizeof *items, compare_ids) : NULL;
}

struct thread *threads_find(const struct threads *threads, pid_t id)
{
    return find_among(threads->items, threads->count, id);
}

/* A thread that has not run since the last look is runnable only if it was then, or has just woken. */
static void look_at(struct thread *thread)
{
    if (thread->is_awaited)
        return;
    uint64_t time = thread->time, turns = thread->turns;
    thread_read_times(thread);
    thread->is_runnable |= thread->time != time || thread->turns != turns;
    if (thread->is_runnable)
        thread->idle_looks = 0;
    else if (thread->idle_looks < LOOKS_UNTIL_IDLE)
        thread->idle_looks++;
}

static void add_new_threads(struct threads *threads)
{
    size_t known = threads->count;
    rewinddir(threads->folder);
    for (const struct dirent *entry; (entry = readdir(threads->folder));) {
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        if (id <= 0 || find_among(threads->items, known, id))
            continue;
        struct thread thread = {
            .id = id, .times_file = open_file(threads, id, "schedstat"), .state_file = -1};
        if (thread.times_file < 0) {
            threads->error = errno == ENOENT || errno == ESRCH ? threads->error : errno;
            continue;
        }
        look_at(&thread);
        threads->items = memory_grow(threads->items, threads->count, &threads->capacity, sizeof thread);
        threads->items[threads->count++] = thread;
    }
    if (threads->count > known)
        qsort(threads->items, threads->count, sizeof *threads->items, compare_ids);
}

static void drop_ended_threads(struct threads *threads)
{
    size_t kept = 0;
    for (size_t i = 0; i < threads->count; i++) {
        const struct thread *thread = &threads->items[i];
        if (thread->has_ended) {
            threads->time_of_ended += thread->time;
            close_files(thread);
        } else {
            threads->items[kept++] = *thread;
        }
    }
    threads->count = kept;
}

static uint64_t unexplained_time(const struct threads *threads, uint64_t process_time)
{
    uint64_t explained = threads->time_of_ended;
    for (size_t i = 0; i < threads->count; i++)
        explained += threads->items[i].time;
    return process_time > explained ? process_time - explained : 0;
}

/* The folder has a link for each thread, beside the usual two. */
static bool has_unknown_threads(const struct threads *threads)
{
    struct stat folder;
    return fstat(dirfd(threads->folder), &folder) == 0 && folder.st_nlink != threads->count + 2;
}

void threads_update(struct threads *threads, uint64_t process_time)
{
    for (size_t i = 0; i < threads->count; i++)
        if (threads->items[i].idle_looks < LOOKS_UNTIL_IDLE)
            look_at(&threads->items[i]);
    bool looks_at_all = threads->count < MANY_THREADS ||
                        unexplained_time(threads, process_time) > threads->unexplained + TOLERATED_TIME;
    for (size_t i = 0; looks_at_all && i < threads->count; i++)
        if (threads->items[i].idle_looks == LOOKS_UNTIL_IDLE)
            look_at(&threads->items[i]);
    drop_ended_threads(threads);
    if (has_unknown_threads(threads))
        add_new_threads(threads);
    if (looks_at_all)
        threads->unexplained = unexplained_time(threads, process_time);
}
