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
#include "run/sampling/stops/pace.h"
#include "run/sampling/stops/stops.h"
#include "run/sampling/ticks/ticks.h"

enum { WATCHED_COMMAND, WATCHED_NEWS, WATCHED_LISTENER, WATCHED_RINGS, WATCHED_FILES };

/* The seconds for which the sampler, at its end, waits for threads that have yet to stop. */
static const double patience = 1;

/* The seconds between two looks at a process that has connected but not yet asked. */
static const double pause_for_request = 0.001;

/*
 * The ticks since the last round are lost when their process ends, since its code can no longer be read. So
 * with no thread to stop, the pause is this share of the youngest process's age, within these seconds.
 */
static const double share_of_age = 0.01, shortest_pause = 0.003, longest_pause = 0.1;

/* From its first round on, a process has ticks if the system allows that, and else stops, unless it is
 * refused. */
struct sampled {
    struct target target;
    struct ticks *ticks;
    struct stops *stops;
};

struct rounds {
    struct rounds_files files;
    int news; /* a signalfd for SIGCHLD */
    int *connections;
    size_t connection_count, connection_capacity;
    struct sampled **processes;
    size_t process_count, process_capacity;
    struct ticker ticker;
    bool is_window_open;
    struct pace pace;
    double pace_start, last_round, next_round; /* by clock_seconds */
    double own_time;                           /* the sampler's CPU time at the last round */
    unsigned stops;                            /* since then */
};

/* ---- Requests ---- */

static void restart_pace(struct rounds *rounds)
{
    rounds->pace_start = rounds->last_round = rounds->next_round = clock_seconds();
    rounds->own_time = own_cpu_seconds();
    rounds->pace = pace_begin((uint64_t)(rounds->last_round * 1e6));
}

static void add_process(struct rounds *rounds, pid_t pid, const struct sample_request *request)
{
    struct sampled *process = memory_zeroed(1, sizeof *process);
    if (!target_open(&process->target, pid, rounds->files.folder, request)) {
        free(process);
        return;
    }
    rounds->processes = memory_grow(rounds->processes, rounds->process_count, &rounds->process_capacity,
                                    sizeof(struct sampled *));
    rounds->processes[rounds->process_count++] = process;
    if (rounds->is_window_open)
        restart_pace(rounds);
}

static void free_process(struct sampled *process)
{
    if (process->ticks)
        ticks_end(process->ticks);
    if (process->stops)
        stops_end(process->stops);
    target_close(&process->target);
    free(process);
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
    if (is_valid)
        add_process(rounds, sender.pid, &request);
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

/* ---- Stops ---- */

static void handle_stop(struct rounds *rounds, const struct stop *stop)
{
    for (size_t i = 0; i < rounds->process_count; i++) {
        struct stops *stops = rounds->processes[i]->stops;
        struct thread *thread = stops ? threads_find(&stops->threads, stop->thread) : NULL;
        if (thread && thread->is_awaited) {
            thread->is_awaited = false;
            if (!stop->has_ended)
                stops_take_sample(stops, thread, stop);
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

static void request_stops(struct rounds *rounds, struct stops *stops)
{
    for (size_t i = 0; i < stops->threads.count; i++)
        while (stops_request(stops, &stops->threads.items[i]) == EINTR)
            handle_stops(rounds);
    /* A request may have taken the signal that told of another thread. */
    handle_stops(rounds);
}

/* ---- A round ---- */

static void open_window(struct rounds *rounds)
{
    for (size_t i = 0; i < rounds->process_count; i++)
        target_skip_past(&rounds->processes[i]->target);
    rounds->is_window_open = true;
    restart_pace(rounds);
}

static void choose_method(struct rounds *rounds, struct sampled *process)
{
    process->ticks = ticks_begin(&process->target, &rounds->ticker);
    if (!process->ticks)
        process->stops = stops_begin(&process->target);
}

/* Returns the seconds of CPU time that the processes have used since the last round. */
static double update_processes(struct rounds *rounds)
{
    uint64_t used = 0;
    for (size_t i = rounds->process_count; i-- > 0;) {
        struct sampled *process = rounds->processes[i];
        uint64_t before = process->target.time;
        if (!target_update(&process->target)) {
            free_process(process);
            rounds->processes[i] = rounds->processes[--rounds->process_count];
        } else if (process->ticks || process->stops) {
            used += process->target.time - before;
        } else if (!process->target.is_refused) {
            choose_method(rounds, process);
        }
    }
    return (double)used / SECOND;
}

static struct round end_round(struct rounds *rounds)
{
    double now = clock_seconds(), own_time = own_cpu_seconds();
    struct round last = {.length = now - rounds->last_round,
                         .sampler_time = own_time - rounds->own_time,
                         .stops = rounds->stops};
    rounds->last_round = now;
    rounds->own_time = own_time;
    rounds->stops = 0;
    last.program_time = update_processes(rounds);
    return last;
}

static void review_ticks(struct sampled *process)
{
    if (ticks_miss_brief_threads(process->ticks)) {
        ticks_end(process->ticks);
        process->ticks = NULL;
        process->stops = stops_begin(&process->target);
    } else {
        ticks_keep_pace(process->ticks);
    }
}

static void run_round(struct rounds *rounds)
{
    ticker_drain(&rounds->ticker);
    struct round last = end_round(rounds);
    bool has_stops = false;
    for (size_t i = 0; i < rounds->process_count; i++) {
        struct sampled *process = rounds->processes[i];
        if (process->ticks)
            review_ticks(process);
        if (!process->stops)
            continue;
        stops_update(process->stops, rounds->last_round, fmax(last.length, rounds->pace.usual.length));
        request_stops(rounds, process->stops);
        has_stops = true;
    }
    double by_age =
        fmin(fmax((rounds->last_round - rounds->pace_start) * share_of_age, shortest_pause), longest_pause);
    rounds->next_round = rounds->last_round + (has_stops ? pace_next(&rounds->pace, &last) : by_age);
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
    double time = rounds->process_count || !rounds->is_window_open ? rounds->next_round : INFINITY;
    return rounds->connection_count ? fmin(time, clock_seconds() + pause_for_request) : time;
}

/* Returns false when it is time to stop. */
static bool serve(struct rounds *rounds)
{
    struct pollfd files[WATCHED_FILES] = {[WATCHED_COMMAND] = {rounds->files.command, POLLIN, 0},
                                          [WATCHED_NEWS] = {rounds->news, POLLIN, 0},
                                          [WATCHED_LISTENER] = {rounds->files.listener, POLLIN, 0},
                                          [WATCHED_RINGS] = {rounds->ticker.rings.news, POLLIN, 0}};
    wait_until(files, WATCHED_FILES, next_duty(rounds));
    if (files[WATCHED_RINGS].revents)
        ticker_drain(&rounds->ticker);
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
    ticker_drain(&rounds->ticker);
    for (size_t i = 0; i < rounds->process_count; i++) {
        struct target *target = &rounds->processes[i]->target;
        if (rounds->is_window_open)
            target_update(target);
        else
            sample_file_note_trouble(&target->samples,
                                     "the run ended within the time that --after leaves out");
        free_process(rounds->processes[i]);
    }
    rings_close(&rounds->ticker.rings);
    free(rounds->processes);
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
    rings_open(&rounds.ticker.rings);
    while (serve(&rounds))
        ;
    finish(&rounds);
}
