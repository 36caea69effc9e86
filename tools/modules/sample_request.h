/*
 * How a process asks the command's sampler to sample it. The socket is in the run's private folder, and the
 * kernel tells the sampler who has connected, so a process can ask only for itself.
 */
#ifndef INLAY_SAMPLE_REQUEST_H
#define INLAY_SAMPLE_REQUEST_H

#include <limits.h>
#include <stdint.h>

struct sample_request {
    /*
     * The address of code that makes a system call, and returns to the program as an `unfinished_call` at the
     * top of the stack says. With it, a thread finishes a transfer that a sample has cut short.
     */
    uint64_t finish_call;
    char file[NAME_MAX + 1]; /* an empty one in the folder, for the samples */
};

/*
 * A process may divide its run into numbered periods, whose samples are kept apart. Its file of samples
 * starts with the latest few marks, in any order, and only the process writes those. Before the first, the
 * period is 0.
 */
enum { PERIOD_MARKS = 32 };

struct period_mark {
    uint64_t start; /* in nanoseconds of CLOCK_MONOTONIC */
    uint64_t period;
};

/* It lies below the red zone. The arguments are those that the program gave. */
struct unfinished_call {
    uint64_t arguments[3];
    uint64_t return_address;
};

/* `folder` is an open file. Returns a socket that does not block, or -1. */
int sample_request_listen(int folder);

/* `path` is that of the empty file. It does not wait for an answer. Returns 0 or an errno. */
int sample_request_send(const char *path, void (*finish_call)(void));

#endif
