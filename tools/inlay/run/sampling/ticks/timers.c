#include "run/sampling/ticks/timers.h"

#include <dirent.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/memory.h"
#include "run/sampling/proc_threads.h"

/* To open more would take over a tenth of a second. */
enum { MOST_TIMERS = 8192 };

enum { ATTEMPTS = 8 };

struct thread_ids {
    pid_t *items;
    size_t count, capacity;
};

static struct thread_ids list_threads(int process)
{
    struct thread_ids ids = {0};
    DIR *folder = open_thread_folder(process);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (entry->d_name[0] == '.')
            continue;
        ids.items = memory_grow(ids.items, ids.count, &ids.capacity, sizeof *ids.items);
        ids.items[ids.count++] = (pid_t)strtol(entry->d_name, NULL, 10);
    }
    if (folder)
        closedir(folder);
    return ids;
}

/* The folder lists threads in the order of their starts. */
static bool has_started_thread(int process, const struct thread_ids *before)
{
    struct thread_ids now = list_threads(process);
    bool is_known = now.count == 0;
    for (size_t i = 0; !is_known && i < before->count; i++)
        is_known = before->items[i] == now.items[now.count - 1];
    free(now.items);
    return !is_known;
}

static bool open_timers(struct timers *timers, const struct rings *rings, const struct thread_ids *threads)
{
    if (threads->count * rings->count > MOST_TIMERS)
        return false;
    for (size_t i = 0; i < threads->count * rings->count; i++) {
        int file =
            rings_open_timer(rings, i % rings->count, threads->items[i / rings->count], timers->period);
        if (file < 0 && errno == ESRCH)
            continue;
        if (file < 0)
            return false;
        timers->files = memory_grow(timers->files, timers->count, &timers->capacity, sizeof file);
        timers->files[timers->count++] = file;
    }
    return timers->count > 0;
}

/* A thread that starts meanwhile may inherit all timers, some or none, so then the attempt fails. */
static bool open_for_all_threads(struct timers *timers, const struct rings *rings, int process)
{
    bool is_open = true, is_whole = false;
    for (int i = 0; is_open && !is_whole && i < ATTEMPTS; i++) {
        timers_close(timers);
        struct thread_ids threads = list_threads(process);
        is_open = open_timers(timers, rings, &threads);
        is_whole = is_open && !has_started_thread(process, &threads);
        free(threads.items);
    }
    return is_whole;
}

bool timers_set(struct timers *timers, const struct rings *rings, int process, uint64_t period)
{
    struct timers fresh = {.period = period};
    if (!rings->count || !open_for_all_threads(&fresh, rings, process)) {
        timers_close(&fresh);
        return false;
    }
    /* The new ones start first, so that no mapping is missed. Their first ticks are a period away. */
    for (size_t i = 0; i < fresh.count; i++)
        ioctl(fresh.files[i], PERF_EVENT_IOC_ENABLE, 0);
    timers_close(timers);
    *timers = fresh;
    return true;
}

void timers_close(struct timers *timers)
{
    for (size_t i = 0; i < timers->count; i++)
        close(timers->files[i]);
    free(timers->files);
    *timers = (struct timers){.period = timers->period};
}
