/* Timing the inlay command as a contender. */
#ifndef INLAY_BENCH_COMMANDS_H
#define INLAY_BENCH_COMMANDS_H

enum { MAX_WORDS = 8 };

struct command_line {
    const char *words[MAX_WORDS]; /* then NULL */
    int worst_status;             /* a higher one ends the benchmark */
};

/* Runs a command line with its output discarded. The start and exit of the process count against it. */
double command_milliseconds(void *command_line);

#endif
