/* The least that any XML reader must do: finding each "<" of a file that is already in memory. */
#ifndef INLAY_BENCH_YARDSTICK_H
#define INLAY_BENCH_YARDSTICK_H

#include <stddef.h>

struct yardstick {
    const char *text;
    size_t size, angles;
};

/* Maps the file and touches all of it, so that samples leave the mapping out. */
struct yardstick yardstick_open(const char *path);
void yardstick_close(struct yardstick *yardstick);

/* A sample of a `struct yardstick`, on one thread, and with AVX2 if the machine has it. */
double yardstick_milliseconds(void *state);

#endif
