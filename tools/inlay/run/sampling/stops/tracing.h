/*
 * Stopping threads by ptrace, without waiting for any. A thread is traced only from the request until its
 * release. The caller has no children, and keeps SIGCHLD blocked; that signal says when there is news.
 */
#ifndef INLAY_RUN_SAMPLING_STOPS_TRACING_H
#define INLAY_RUN_SAMPLING_STOPS_TRACING_H

#include <stdbool.h>
#include <sys/types.h>

struct stop {
    pid_t thread;
    bool has_ended; /* instead of stopping, so it needs no release */
    int signal;     /* that it was about to receive, or 0 */
};

void tracing_begin(void);

/* Returns 0, EINTR if there is news of other threads to deal with first, or another errno. */
int tracing_request_stop(pid_t thread);

/* Returns false if there is no news. A thread that has stopped must be released before the next call. */
bool tracing_next_stop(struct stop *stop);

void tracing_release(const struct stop *stop);

/* Whether any thread is traced. */
bool tracing_is_active(void);

#endif
