#include "thread_timers.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND, SECOND = 1000 * MILLISECOND };

/* The CPU time between two looks for new threads. It grows with their number, as the cost of a look does. */
enum { LEAST_PAUSE = 20 * MILLISECOND, PAUSE_PER_THREAD = 500 * MICROSECOND };

struct timed_thread {
    struct timed_thread *next;
    pid_t id;
    timer_t timer;
    bool is_alive;
};

/* After the start, only the watching thread uses these. */
static struct sigevent notification;
static struct timed_thread *threads; /* oldest first, as the kernel lists them */

/* This is how Linux numbers the clocks. The C library offers them only for a pthread_t. */
static clockid_t clock_of_thread(pid_t id)
{
    const unsigned thread_cpu_clock = 6;
    return (clockid_t)(~(unsigned)id << 3 | thread_cpu_clock);
}

static struct timed_thread *time_thread(pid_t id)
{
    const struct itimerspec every_tick = {{0, MILLISECOND}, {0, MILLISECOND}};
    struct timed_thread *thread = calloc(1, sizeof *thread);
    notification.sigev_notify_thread_id = id;
    if (!thread || timer_create(clock_of_thread(id), &notification, &thread->timer) != 0) {
        free(thread);
        return NULL;
    }
    thread->id = id;
    timer_settime(thread->timer, 0, &every_tick, NULL);
    return thread;
}

/* Returns how many threads are left. */
static long forget_ended_threads(void)
{
    long count = 0;
    for (struct timed_thread **link = &threads; *link;) {
        struct timed_thread *thread = *link;
        if (thread->is_alive) {
            thread->is_alive = false;
            link = &thread->next;
            count++;
        } else {
            *link = thread->next;
            timer_delete(thread->timer);
            free(thread);
        }
    }
    return count;
}

static long time_new_threads(DIR *tasks)
{
    rewinddir(tasks);
    struct timed_thread **link = &threads;
    for (const struct dirent *task; (task = readdir(tasks));) {
        pid_t id = (pid_t)strtol(task->d_name, NULL, 10);
        if (id == 0)
            continue;
        while (*link && (*link)->id != id)
            link = &(*link)->next;
        if (!*link)
            *link = time_thread(id);
        if (*link)
            (*link)->is_alive = true;
    }
    return forget_ended_threads();
}

/* It sleeps on the process's CPU clock, so an idle process stays idle. */
static void *watch_threads(void *tasks)
{
    for (;;) {
        long pause = LEAST_PAUSE + PAUSE_PER_THREAD * time_new_threads(tasks);
        clock_nanosleep(CLOCK_PROCESS_CPUTIME_ID, 0, &(struct timespec){pause / SECOND, pause % SECOND},
                        NULL);
    }
    return NULL;
}

int thread_timers_start(int signal, void *value)
{
    notification = (struct sigevent){
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal, .sigev_value.sival_ptr = value};
    DIR *tasks = opendir("/proc/self/task");
    if (!tasks)
        return errno;
    if (time_new_threads(tasks) == 0) {
        int cause = errno;
        closedir(tasks);
        return cause;
    }

    /* The new thread inherits the mask, and must take none of the program's signals. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t watcher;
    int cause = pthread_create(&watcher, NULL, watch_threads, tasks);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}
