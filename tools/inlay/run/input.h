/*
 * Giving the command's standard input, whole, to each of many runs.
 *
 * A file is opened anew for each run. What comes down a pipe is kept in a scratch file, and is read only as
 * far as some program asks for it, since the pipe may never end. A terminal cannot be repeated, so in its
 * place a program reads nothing.
 */
#ifndef INLAY_RUN_INPUT_H
#define INLAY_RUN_INPUT_H

#include <poll.h>
#include <sys/types.h>

#include "inlay.h"

/* One run's copy of the input. */
struct feed {
    int source; /* the program's standard input; it stays open here, so that no write raises SIGPIPE */
    int sink;   /* the other end, while `source` is a pipe with more to come; or -1 */
    off_t fed;
};

/* Returns false and sets errno if it fails. The feed must be closed in any case. */
bool feed_open(struct feed *feed);
void feed_close(struct feed *feed);

/* What must happen before feed_advance has anything to do. Its descriptor is -1 if nothing is left. */
struct pollfd feed_awaited(const struct feed *feed);

/* Moves some input on, and never waits. After a failure, the program's input is incomplete. */
bool feed_advance(struct feed *feed, inlay_error *error);

#endif
