/* The threads of another process, and the CPU time of each, as /proc shows them. Times are in nanoseconds. */
#ifndef INLAY_RUN_SAMPLING_STOPS_THREADS_H
#define INLAY_RUN_SAMPLING_STOPS_THREADS_H

#include <dirent.h>
#include <stdbool.h>
#include <sys/types.h>

#include "run/sampling/layout.h"

struct thread {
    pid_t id;
    int times_file, state_file; /* the second is -1 until the thread has been seen to run */
    char name[THREAD_NAME_SIZE];
    uint64_t time;  /* on a core, it lags by up to a tick of the kernel */
    uint64_t turns; /* how often it has been given a core */
    uint64_t waits; /* the time that it waited for those turns */
    int core;       /* that it runs on, or waits for */
    unsigned idle_looks;
    bool is_runnable, has_ended;

    /* These are the sampler's. */
    uint64_t settled_time;  /* the part of `time` that has been given to samples, or given up */
    uint64_t settled_turns; /* `turns` at its last stop */
    unsigned wary_samples;  /* how many more must catch it on a core, since one found it in the kernel */
    bool is_awaited, was_sampled;
};

struct threads {
    DIR *folder;
    struct thread *items; /* by id */
    size_t count, capacity;
    uint64_t time_of_ended; /* the last `time` of those that have ended */
    uint64_t unexplained;   /* the process's time that no thread had, when all were last looked at */
    int error;              /* the errno that kept a thread off the list, or 0 */
};

/* `process` is the open folder /proc/PID. Returns 0 or an errno, and must be closed in either case. */
int threads_open(struct threads *threads, int process);
void threads_close(struct threads *threads);

/*
 * Brings the list up to date, which makes pointers into it invalid. Among many threads, idle ones are
 * looked at only if the others do not explain the process's time.
 */
void threads_update(struct threads *threads, uint64_t process_time);

struct thread *threads_find(const struct threads *threads, pid_t id);

/* Updates `time`, `turns` and `waits`, which are exact for a thread that has stopped. */
void thread_read_times(struct thread *thread);

/* Updates `is_runnable`, `name` and `core`. */
void thread_read_state(const struct threads *threads, struct thread *thread);

#endif
