/* Answering the lines of an input on several threads: in order, as they arrive, and in bounded memory. */
#ifndef INLAY_CLI_QUERY_POOL_H
#define INLAY_CLI_QUERY_POOL_H

#include <stddef.h>

/* A line, without its line end or a byte-order mark. `*end` may be read, and is CR or LF. */
struct line {
    const char *at, *end;
    const char *fault; /* set, with `at` left on the place, to reject the line */
};

/* Returns the text to print for a line. It runs on any thread. */
typedef const char *line_answerer(void *user, struct line *line);

/* Answers every line of `path`. At a rejected line it exits, having printed the answers before it. */
void query_pool_run(const char *path, size_t threads, line_answerer *answer, void *user);

#endif
