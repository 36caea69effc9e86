#include "measure.h"

#include "cli/exit.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { LEAST_ROUNDS = 3, SECONDS_OF_SLOW_ROUND = 2 };

static double time_limit = INFINITY;

void measure_limit_seconds(double seconds)
{
    time_limit = seconds;
}

void measure_in_turn(struct contender *contenders, size_t count, size_t rounds)
{
    double start = seconds_now();
    size_t counted = 0;
    for (size_t round = 0; counted < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            struct contender *contender = &contenders[(round + i) % count];
            contender->costs.samples[counted] = contender->sample(contender->state);
        }
        double elapsed = seconds_now() - start;
        counted += round > 0 || elapsed >= SECONDS_OF_SLOW_ROUND;
        if (counted >= LEAST_ROUNDS && elapsed >= time_limit)
            break;
    }
    for (size_t i = 0; i < count; i++)
        contenders[i].costs.count = counted;
}

static int compare_samples(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double series_median(struct series series)
{
    qsort(series.samples, series.count, sizeof *series.samples, compare_samples);
    return (series.samples[(series.count - 1) / 2] + series.samples[series.count / 2]) / 2;
}

double series_ratio(const struct series *above, const struct series *below)
{
    struct series ratios = *above;
    for (size_t i = 0; i < ratios.count; i++)
        ratios.samples[i] /= below->samples[i];
    return series_median(ratios);
}

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

void memory_forget(void)
{
    /* glibc starts with this threshold, and raises it as large blocks are freed unless it is set. */
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
    malloc_trim(0);
}

pthread_t thread_start(void *(*work)(void *state), void *state)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, state) != 0)
        cli_die("cannot start a thread");
    return thread;
}

/* Linux keeps no high-water mark of anonymous memory alone, so a second thread watches. */
struct watch {
    int statm;
    atomic_bool started, finished;
    long first_pages, most_pages;
};

static long anonymous_pages(int statm)
{
    char text[128] = {0}, *at = text;
    if (pread(statm, text, sizeof text - 1, 0) <= 0)
        cli_die("cannot read /proc/self/statm");
    long size_resident_shared[3];
    for (size_t i = 0; i < COUNT_OF(size_resident_shared); i++)
        size_resident_shared[i] = strtol(at, &at, 10);
    return size_resident_shared[1] - size_resident_shared[2];
}

static void *watch_memory(void *state)
{
    struct watch *watch = state;
    watch->first_pages = anonymous_pages(watch->statm);
    watch->most_pages = watch->first_pages + 1; /* a ratio needs something to divide by */
    watch->started = true;
    for (bool last = false; !last;) {
        last = watch->finished;
        long pages = anonymous_pages(watch->statm);
        if (pages > watch->most_pages)
            watch->most_pages = pages;
    }
    return NULL;
}

double memory_peak(void (*work)(void *state), void *state)
{
    memory_forget();
    struct watch watch = {.statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC)};
    pthread_t watcher = thread_start(watch_memory, &watch);
    while (!watch.started)
        sched_yield();
    work(state);
    watch.finished = true;
    pthread_join(watcher, NULL);
    close(watch.statm);
    return (double)(watch.most_pages - watch.first_pages) * (double)sysconf(_SC_PAGESIZE);
}
