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
#include "run/bystander.h"
#include "run/signals.h"

enum { EXIT_NOT_RUNNABLE = 126, EXIT_NOT_FOUND = 127 };
enum { GRACE_SECONDS = 2, READ_SIZE = 1 << 16, MAX_OUTPUT = 64 << 20 };

struct process {
    const struct child *child;
    pid_t pid;  /* 0 once it has ended */
    int output; /* the end of its pipe, or -1 */
    size_t output_capacity;
    double started, deadline; /* a deadline of 0 is none */
    bool is_being_stopped;
    int core; /* the one to run on, if the child shares one */
};

struct watch {
    struct process *processes;
    size_t count, running;
    int signals; /* a signalfd */
    struct bystander bystander;
    int interruption;
};

/* ---- Starting ---- */

static bool detach(int output)
{
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return setpgid(0, 0) == 0 && nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
           dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0;
}

static bool pin_to(int core)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET((size_t)core, &cores);
    return sched_setaffinity(0, sizeof cores, &cores) == 0;
}

/* If exec fails, its errno goes down the pipe `failure`. */
static _Noreturn void become_program(const struct process *process, int output, int failure)
{
    const struct child *child = process->child;
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* the one signal that cannot be passed on */
    if ((child->manner == CHILD_ATTENDED || detach(output)) &&
        (!child->shares_core || pin_to(process->core))) {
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

/* The clock starts after the exec, since forking a command that holds a large script takes time. */
static bool start(struct process *process, void (*inherited_sigchld)(int), inlay_error *error)
{
    const struct child *child = process->child;
    int failure[2] = {-1, -1}, output[2] = {-1, -1};
    bool has_pipes =
        pipe2(failure, O_CLOEXEC) == 0 && (child->manner != CHILD_CAPTURED || pipe2(output, O_CLOEXEC) == 0);
    pid_t pid = has_pipes ? fork() : -1;
    if (pid == 0) {
        signal(SIGCHLD, inherited_sigchld);
        become_program(process, output[1] >= 0 ? output[1] : STDERR_FILENO, failure[1]);
    }
    if (pid < 0)
        describe_failure(error, "cannot start a process: %s", strerror(errno));
    close_if_open(failure[1]);
    close_if_open(output[1]);
    if (pid > 0)
        (void)!read(failure[0], &child->ending->start_error, sizeof child->ending->start_error);
    close_if_open(failure[0]);

    process->pid = pid > 0 ? pid : 0;
    process->output = output[0];
    if (process->output >= 0)
        fcntl(process->output, F_SETFL, O_NONBLOCK);
    process->started = clock_seconds();
    process->deadline = child->timeout > 0 ? process->started + child->timeout : 0;
    return pid > 0;
}

/* ---- Output ---- */

static void close_output(struct process *process)
{
    close_if_open(process->output);
    process->output = -1;
}

/* Returns how many bytes were waiting. */
static size_t read_output(struct process *process)
{
    struct ending *ending = process->child->ending;
    if (ending->output_size > MAX_OUTPUT) {
        memmove(ending->output, ending->output + ending->output_size - MAX_OUTPUT / 2, MAX_OUTPUT / 2);
        ending->output_size = MAX_OUTPUT / 2;
    }
    ending->output =
        memory_grow(ending->output, ending->output_size + READ_SIZE, &process->output_capacity, 1);
    ssize_t size = read(process->output, ending->output + ending->output_size, READ_SIZE);
    if (size == 0)
        close_output(process);
    size_t added = size > 0 ? (size_t)size : 0;
    ending->output_size += added;
    ending->output[ending->output_size] = '\0';
    return added;
}

/* Reads what the pipe can hold and no more, since a process left in the background may go on writing. */
static void finish_output(struct process *process)
{
    if (process->output < 0)
        return;
    ssize_t left = fcntl(process->output, F_GETPIPE_SZ);
    for (size_t size = 1; size > 0 && left > 0; left -= (ssize_t)size)
        size = read_output(process);
    close_output(process);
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
    struct ending *ending = process->child->ending;
    ending->wall_seconds = clock_seconds() - process->started;
    /* Until the leader is reaped, nobody else can have its group's number. */
    if (process->is_being_stopped)
        kill(-process->pid, SIGKILL);
    struct rusage usage = {0};
    wait4(process->pid, &ending->status, 0, &usage);
    ending->cpu_seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
    process->pid = 0;
    finish_output(process);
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
    if (first->child->manner == CHILD_ATTENDED) {
        if (!is_own && !(bystander_saw(&watch->bystander, number) && getpgid(first->pid) == getpgrp()))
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
            process->child->ending->timed_out |= !process->is_being_stopped;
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

static void wait_for_all(struct watch *watch)
{
    struct pollfd *files = memory_zeroed(watch->count + 1, sizeof *files);
    /* A program that ended while the command was not running must not count as late. */
    for (reap_the_ended(watch); watch->running; reap_the_ended(watch)) {
        for (size_t i = 0; i <= watch->count; i++)
            files[i] =
                (struct pollfd){i < watch->count ? watch->processes[i].output : watch->signals, POLLIN, 0};
        poll(files, watch->count + 1, meet_deadlines(watch));
        for (size_t i = 0; i < watch->count; i++)
            if (files[i].revents)
                read_output(&watch->processes[i]);
        struct signalfd_siginfo signal;
        if (read(watch->signals, &signal, sizeof signal) == sizeof signal)
            handle_signal(watch, &signal);
    }
    free(files);
}

bool children_run(const struct child *children, size_t count, int *interruption, inlay_error *error)
{
    sigset_t held = signals_held();
    struct watch watch = {.signals = signalfd(-1, &held, SFD_CLOEXEC | SFD_NONBLOCK), .bystander = {-1, -1}};
    if (watch.signals < 0)
        return fail(error, "cannot wait for signals: %s", strerror(errno));
    watch.processes = memory_zeroed(count, sizeof *watch.processes);
    /* While SIGCHLD is ignored, a child's status is thrown away. */
    void (*inherited_sigchld)(int) = signal(SIGCHLD, SIG_DFL);

    bool started = true;
    int core = sched_getcpu();
    for (; started && watch.count < count; watch.count++) {
        watch.processes[watch.count].child = &children[watch.count];
        watch.processes[watch.count].core = core;
        started = start(&watch.processes[watch.count], inherited_sigchld, error);
        watch.running += started;
    }
    /* It starts last, so that the program has been there for any signal that the bystander sees. */
    if (!started)
        stop_all(&watch);
    else if (children[0].manner == CHILD_ATTENDED)
        watch.bystander = bystander_start();
    wait_for_all(&watch);

    bystander_stop(&watch.bystander);
    signal(SIGCHLD, inherited_sigchld);
    for (size_t i = 0; i < watch.count; i++)
        close_output(&watch.processes[i]);
    close(watch.signals);
    free(watch.processes);
    *interruption = watch.interruption;
    return started;
}
