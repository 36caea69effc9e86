#include "run/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "run/group_signals.h"
#include "run/input.h"
#include "run/signals.h"

enum { EXIT_NOT_RUNNABLE = 126, EXIT_NOT_FOUND = 127 };
enum { GRACE_SECONDS = 2 };

/* For each process, its two streams are watched, and then its input. */
enum { WATCHED_FEED = STREAMS, WATCHED_FILES };

struct process {
    const struct child *child;
    pid_t pid;            /* 0 once it has ended */
    int outputs[STREAMS]; /* the ends of its pipes, or -1 */
    struct feed feed;
    double started, deadline; /* a deadline of 0 is none */
    bool is_being_stopped;
    int core; /* the one to run on, if the child shares one */
};

struct watch {
    struct process *processes;
    size_t count, running;
    int signals; /* a signalfd */
    struct signal_probe signal_probe;
    int interruption;
    bool has_failed;
    inlay_error *error;
};

/* ---- Starting ---- */

static bool detach(int input, const int outputs[STREAMS])
{
    return setpgid(0, 0) == 0 && dup2(input, STDIN_FILENO) >= 0 &&
           dup2(outputs[STREAM_OUTPUT], STDOUT_FILENO) >= 0 &&
           dup2(outputs[STREAM_ERROR], STDERR_FILENO) >= 0;
}

static bool pin_to(int core)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)core, &cores);
    return sched_setaffinity(0, sizeof cores, &cores) == 0;
}

/* If exec fails, its errno goes down the pipe `failure`. */
static _Noreturn void become_program(const struct process *process, const int outputs[STREAMS], int failure)
{
    const struct child *child = process->child;
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* the one signal that cannot be passed on */
    if ((child->child_mode == CHILD_ATTENDED || detach(process->feed.source, outputs)) &&
        (!child->shares_core || pin_to(process->core)) && (!child->folder || chdir(child->folder) == 0) &&
        (!child->cores || sched_setaffinity(0, sizeof *child->cores, child->cores) == 0)) {
        sigprocmask(SIG_SETMASK, signals_inherited_mask(), NULL);
        execvpe(child->program[0], child->program, child->environment);
    }
    int cause = errno;
    bool told = write(failure, &cause, sizeof cause) == sizeof cause;
    _exit(told && cause == ENOENT ? EXIT_NOT_FOUND : EXIT_NOT_RUNNABLE);
}

static void close_if_open(int file)
{
    if (file >= 0)
        close(file);
}

/* Sets `outputs` to the ends that the program writes to, unless it writes to the command's standard error. */
static bool open_streams(struct process *process, int outputs[STREAMS])
{
    enum child_mode child_mode = process->child->child_mode;
    for (enum stream stream = STREAM_OUTPUT; child_mode == CHILD_CAPTURED && stream < STREAMS; stream++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        process->outputs[stream] = ends[0];
        outputs[stream] = ends[1];
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
    }
    return child_mode == CHILD_ATTENDED || feed_open(&process->feed);
}

/* The clock starts after the exec, since forking a command that holds a large script takes time. */
static bool start(struct process *process, void (*inherited_sigchld)(int), inlay_error *error)
{
    const struct child *child = process->child;
    int failure[2] = {-1, -1}, outputs[STREAMS] = {STDERR_FILENO, STDERR_FILENO};
    bool has_pipes = pipe2(failure, O_CLOEXEC) == 0 && open_streams(process, outputs);
    pid_t pid = has_pipes ? fork() : -1;
    if (pid == 0) {
        signal(SIGCHLD, inherited_sigchld);
        become_program(process, outputs, failure[1]);
    }
    if (pid < 0)
        describe_failure(error, "cannot start a process: %s", strerror(errno));
    close_if_open(failure[1]);
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++)
        if (process->outputs[stream] >= 0)
            close(outputs[stream]);
    if (pid > 0)
        (void)!read(failure[0], &child->result->start_error, sizeof child->result->start_error);
    close_if_open(failure[0]);

    process->pid = pid > 0 ? pid : 0;
    process->started = clock_seconds();
    process->deadline = child->timeout > 0 ? process->started + child->timeout : 0;
    return pid > 0;
}

/* ---- Output ---- */

static void close_output(struct process *process, enum stream stream)
{
    close_if_open(process->outputs[stream]);
    process->outputs[stream] = -1;
}

/* Returns how many bytes were waiting. */
static size_t read_output(struct process *process, enum stream stream)
{
    ssize_t size = printed_read(&process->child->result->printed[stream], process->outputs[stream]);
    if (size == 0)
        close_output(process, stream);
    return size > 0 ? (size_t)size : 0;
}

/* Reads what each pipe can hold and no more, since a process left in the background may go on writing. */
static void finish_streams(struct process *process)
{
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++) {
        ssize_t left = process->outputs[stream] >= 0 ? fcntl(process->outputs[stream], F_GETPIPE_SZ) : 0;
        for (size_t size = 1; size > 0 && left > 0; left -= (ssize_t)size)
            size = read_output(process, stream);
        close_output(process, stream);
    }
    feed_close(&process->feed);
}

/* ---- Ending ---- */

/* Asks the whole group to end, and at the next deadline makes it. */
static void stop(struct process *process)
{
    kill(-process->pid, process->is_being_stopped ? SIGKILL : SIGTERM);
    process->deadline = process->is_being_stopped ? 0 : clock_seconds() + GRACE_SECONDS;
    process->is_being_stopped = true;
}

static void stop_all(struct watch *watch)
{
    for (size_t i = 0; i < watch->count; i++)
        if (watch->processes[i].pid && !watch->processes[i].is_being_stopped)
            stop(&watch->processes[i]);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static void reap(struct process *process)
{
    struct process_result *result = process->child->result;
    result->wall_seconds += clock_seconds() - process->started;
    /* Until the leader is reaped, nobody else can have its group's number. */
    if (process->is_being_stopped)
        kill(-process->pid, SIGKILL);
    struct rusage usage = {0};
    wait4(process->pid, &result->status, 0, &usage);
    result->cpu_seconds += seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    process->pid = 0;
    finish_streams(process);
}

/* As the first process of a container, the command also inherits orphans, and must reap those too. */
static void reap_the_ended(struct watch *watch)
{
    for (;;) {
        siginfo_t ended = {0};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || !ended.si_pid)
            return;
        size_t i = 0;
        while (i < watch->count && watch->processes[i].pid != ended.si_pid)
            i++;
        if (i < watch->count) {
            reap(&watch->processes[i]);
            watch->running--;
        } else {
            waitpid(ended.si_pid, NULL, 0);
        }
    }
}

/* ---- Waiting ---- */

static void handle_signal(struct watch *watch, const struct signalfd_siginfo *signal)
{
    int number = (int)signal->ssi_signo;
    const struct process *first = &watch->processes[0];
    /* A write of our own has failed. */
    bool is_own = signal->ssi_pid == (uint32_t)getpid() && (number == SIGPIPE || number == SIGXFSZ);
    if (number == SIGCHLD)
        return;
    if (first->child->child_mode == CHILD_ATTENDED) {
        if (!is_own && !(signal_probe_saw(&watch->signal_probe, number) && getpgid(first->pid) == getpgrp()))
            kill(first->pid, number);
    } else if (signal_is_fatal(number) && !(is_own && number == SIGXFSZ)) {
        watch->interruption = number;
        stop_all(watch);
    }
}

/* Stops what is overdue. Returns the milliseconds to the next deadline, or -1 if there is none. */
static int meet_deadlines(struct watch *watch)
{
    int wait = -1;
    for (size_t i = 0; i < watch->count; i++) {
        struct process *process = &watch->processes[i];
        if (process->pid && process->deadline > 0 && process->deadline <= clock_seconds()) {
            process->child->result->timed_out |= !process->is_being_stopped;
            stop(process);
        }
        if (!process->pid || process->deadline == 0)
            continue;
        double left = process->deadline - clock_seconds();
        int milliseconds = left > 0 ? (int)(left * 1000) + 1 : 0;
        if (wait < 0 || milliseconds < wait)
            wait = milliseconds;
    }
    return wait;
}

static void list_files(const struct process *process, struct pollfd files[WATCHED_FILES])
{
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++)
        files[stream] = (struct pollfd){process->outputs[stream], POLLIN, 0};
    files[WATCHED_FEED] = feed_awaited(&process->feed);
}

static void serve_files(struct watch *watch, struct process *process,
                        const struct pollfd files[WATCHED_FILES])
{
    for (enum stream stream = STREAM_OUTPUT; stream < STREAMS; stream++)
        if (files[stream].revents)
            read_output(process, stream);
    if (files[WATCHED_FEED].revents && !feed_advance(&process->feed, watch->error)) {
        watch->has_failed = true;
        stop_all(watch);
    }
}

static void wait_for_all(struct watch *watch)
{
    size_t last = watch->count * WATCHED_FILES;
    struct pollfd *files = memory_zeroed(last + 1, sizeof *files);
    /* A program that ended while the command was not running must not count as late. */
    for (reap_the_ended(watch); watch->running; reap_the_ended(watch)) {
        for (size_t i = 0; i < watch->count; i++)
            list_files(&watch->processes[i], files + i * WATCHED_FILES);
        files[last] = (struct pollfd){watch->signals, POLLIN, 0};
        poll(files, last + 1, meet_deadlines(watch));
        for (size_t i = 0; i < watch->count; i++)
            serve_files(watch, &watch->processes[i], files + i * WATCHED_FILES);
        struct signalfd_siginfo signal;
        if (read(watch->signals, &signal, sizeof signal) == sizeof signal)
            handle_signal(watch, &signal);
    }
    free(files);
}

bool children_run(const struct child *children, size_t count, int *interruption, inlay_error *error)
{
    sigset_t held = signals_held();
    struct watch watch = {
        .signals = signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK), .signal_probe = {-1, -1}, .error = error};
    if (watch.signals < 0)
        return fail(error, "cannot wait for signals: %s", strerror(errno));
    watch.processes = memory_zeroed(count, sizeof *watch.processes);
    /* While SIGCHLD is ignored, a child's status is thrown away. */
    void (*inherited_sigchld)(int) = signal(SIGCHLD, SIG_DFL);

    bool started = true;
    int core = sched_getcpu();
    for (; started && watch.count < count; watch.count++) {
        watch.processes[watch.count] = (struct process){.child = &children[watch.count],
                                                        .outputs = {-1, -1},
                                                        .feed = {.source = -1, .sink = -1},
                                                        .core = core};
        started = start(&watch.processes[watch.count], inherited_sigchld, error);
        watch.running += started;
    }
    /* It starts last, so that the program has been there for any signal that the probe sees. */
    if (!started)
        stop_all(&watch);
    else if (children[0].child_mode == CHILD_ATTENDED)
        watch.signal_probe = signal_probe_start();
    wait_for_all(&watch);

    signal_probe_stop(&watch.signal_probe);
    signal(SIGCHLD, inherited_sigchld);
    for (size_t i = 0; i < watch.count; i++)
        finish_streams(&watch.processes[i]);
    close(watch.signals);
    free(watch.processes);
    *interruption = watch.interruption;
    return started && !watch.has_failed;
}
