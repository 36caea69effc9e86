#include "run/sampling/rounds.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "run/sampling/pace.h"
#include "run/sampling/target.h"

enum { WATCHED_COMMAND, WATCHED_NEWS, WATCHED_LISTENER, WATCHED_FILES };

/* The seconds for which the sampler, at its end, waits for threads that have yet to stop. */
static const double patience = 1;

/* The seconds between two looks at a process that has connected but not yet asked. */
static const double pause_for_request = 0.001;

struct rounds {
    struct rounds_files files;
    int news; /* a signalfd for SIGCHLD */
    int *connections;
    size_t connection_count, connection_capacity;
    struct target **targets;
    size_t target_count, target_capacity;
    bool is_window_open;
    struct pace pace;
    double last_round, next_round; /* by clock_seconds */
    double own_time;               /* the sampler's CPU time at the last round */
    unsigned stops;                /* since then */
};

static double own_cpu_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* ---- Requests ---- */

static void restart_pace(struct rounds *rounds)
{
    rounds->last_round = rounds->next_round = clock_seconds();
    rounds->own_time = own_cpu_seconds();
    rounds->pace = pace_begin((uint64_t)(rounds->last_round * 1e6));
}

static void add_target(struct rounds *rounds, struct target *target)
{
    rounds->targets =
        memory_grow(rounds->targets, rounds->target_count, &rounds->target_capacity, sizeof(struct target *));
    rounds->targets[rounds->target_count++] = target;
    if (rounds->is_window_open)
        restart_pace(rounds);
}

/* Returns false if the request has yet to come. */
static bool read_request(struct rounds *rounds, int connection)
{
    struct sample_request request;
    ssize_t size = recv(connection, &request, sizeof request, 0);
    if (size < 0 && errno == EAGAIN)
        return false;
    request.file[sizeof request.file - 1] = '\0';
    struct ucred sender;
    bool is_valid = size == sizeof request && getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &sender,
                                                         &(socklen_t){sizeof sender}) == 0;
    close(connection);
    struct target *target = is_valid ? target_open(sender.pid, rounds->files.folder, &request) : NULL;
    if (target)
        add_target(rounds, target);
    return true;
}

static void accept_connections(struct rounds *rounds)
{
    for (int connection; (connection = accept4(rounds->files.listener, NULL, NULL, SOCK_NONBLOCK)) >= 0;) {
        rounds->connections = memory_grow(rounds->connections, rounds->connection_count,
                                          &rounds->connection_capacity, sizeof connection);
        rounds->connections[rounds->connection_count++] = connection;
    }
    /* With no file to spare, the listener would stay readable for ever. Later processes are refused. */
    if (errno == EMFILE || errno == ENFILE) {
        shutdown(rounds->files.listener, SHUT_RDWR);
        rounds->files.listener = -1;
    }
}

static void read_requests(struct rounds *rounds)
{
    for (size_t i = rounds->connection_count; i-- > 0;)
        if (read_request(rounds, rounds->connections[i]))
            rounds->connections[i] = rounds->connections[--rounds->connection_count];
}

/* ---- Samples ---- */

static void handle_stop(struct rounds *rounds, const struct stop *stop)
{
    for (size_t i = 0; i < rounds->target_count; i++) {
        struct thread *thread = threads_find(&rounds->targets[i]->threads, stop->thread);
        if (thread && thread->is_awaited) {
            thread->is_awaited = false;
            if (!stop->has_ended)
                target_take_sample(rounds->targets[i], thread, stop);
            return;
        }
    }
    /* An exec has changed its id, or its program. */
    if (!stop->has_ended)
        tracing_release(stop);
}

static void handle_stops(struct rounds *rounds)
{
    for (struct stop stop; tracing_next_stop(&stop); rounds->stops++)
        handle_stop(rounds, &stop);
}

static void request_stops(struct rounds *rounds, struct target *target)
{
    for (size_t i = 0; i < target->threads.count; i++)
        while (target_request_stop(target, &target->threads.items[i]) == EINTR)
            handle_stops(rounds);
}

static void open_window(struct rounds *rounds)
{
    for (size_t i = 0; i < rounds->target_count; i++)
        target_skip_past(rounds->targets[i]);
    rounds->is_window_open = true;
    restart_pace(rounds);
}

/* Returns the seconds of CPU time that the targets have used since the last round. */
static double update_targets(struct rounds *rounds, double pause)
{
    uint64_t used = 0;
    for (size_t i = rounds->target_count; i-- > 0;) {
        struct target *target = rounds->targets[i];
        uint64_t before = target->time;
        bool had_begun = target->has_begun;
        if (target_update(target, rounds->last_round, pause)) {
            used += had_begun ? target->time - before : 0;
        } else {
            target_close(target);
            rounds->targets[i] = rounds->targets[--rounds->target_count];
        }
    }
    return (double)used / 1e9;
}

static void run_round(struct rounds *rounds)
{
    double now = clock_seconds(), own_time = own_cpu_seconds();
    struct round last = {.length = now - rounds->last_round,
                         .sampler_time = own_time - rounds->own_time,
                         .stops = rounds->stops};
    rounds->last_round = now;
    rounds->own_time = own_time;
    rounds->stops = 0;
    last.program_time = update_targets(rounds, fmax(last.length, rounds->pace.usual.length));
    rounds->next_round = now + pace_next(&rounds->pace, &last);
    for (size_t i = 0; i < rounds->target_count; i++)
        request_stops(rounds, rounds->targets[i]);
    /* A request may have taken the signal that told of another thread. */
    handle_stops(rounds);
}

/* ---- Waiting ---- */

/* Waits for the files, but not past a time, which may be infinite. */
static void wait_until(struct pollfd *files, size_t count, double time)
{
    const double longest = 3600;
    double seconds = 0, fraction = modf(fmin(fmax(time - clock_seconds(), 0), longest), &seconds);
    ppoll(files, count, &(struct timespec){(time_t)seconds, (long)(fraction * 1e9)}, NULL);
}

static void take_news(struct rounds *rounds)
{
    struct signalfd_siginfo signal;
    (void)!read(rounds->news, &signal, sizeof signal);
    handle_stops(rounds);
}

static double next_duty(const struct rounds *rounds)
{
    double time = rounds->target_count || !rounds->is_window_open ? rounds->next_round : INFINITY;
    return rounds->connection_count ? fmin(time, clock_seconds() + pause_for_request) : time;
}

/* Returns false when it is time to stop. */
static bool serve(struct rounds *rounds)
{
    struct pollfd files[WATCHED_FILES] = {[WATCHED_COMMAND] = {rounds->files.command, POLLIN, 0},
                                          [WATCHED_NEWS] = {rounds->news, POLLIN, 0},
                                          [WATCHED_LISTENER] = {rounds->files.listener, POLLIN, 0}};
    wait_until(files, WATCHED_FILES, next_duty(rounds));
    if (files[WATCHED_NEWS].revents)
        take_news(rounds);
    if (files[WATCHED_LISTENER].revents)
        accept_connections(rounds);
    read_requests(rounds);
    if (files[WATCHED_COMMAND].revents)
        return false;
    if (clock_seconds() < rounds->next_round)
        return true;
    if (!rounds->is_window_open)
        open_window(rounds);
    run_round(rounds);
    return true;
}

/* The kernel would release the threads too, but would leave their system calls interrupted. */
static void finish(struct rounds *rounds)
{
    for (double end = clock_seconds() + patience; tracing_is_active() && clock_seconds() < end;) {
        wait_until(&(struct pollfd){rounds->news, POLLIN, 0}, 1, end);
        take_news(rounds);
    }
    for (size_t i = 0; i < rounds->target_count; i++) {
        if (rounds->is_window_open)
            target_update(rounds->targets[i], clock_seconds(), 0);
        else
            sample_file_note_trouble(&rounds->targets[i]->samples,
                                     "the run ended within the time that --after leaves out");
        target_close(rounds->targets[i]);
    }
    free(rounds->targets);
    free(rounds->connections);
    close(rounds->news);
}

void rounds_run(struct rounds_files files, double delay)
{
    sigset_t news;
    sigemptyset(&news);
    sigaddset(&news, SIGCHLD);
    tracing_begin();
    struct rounds rounds = {
        .files = files, .news = signalfd(-1, &news, SFD_NONBLOCK), .is_window_open = delay <= 0};
    restart_pace(&rounds);
    rounds.next_round += delay;
    while (serve(&rounds))
        ;
    finish(&rounds);
}
