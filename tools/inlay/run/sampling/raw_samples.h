/*
 * The CPU samples of one process, as the sampler took them: addresses, with no knowledge of the compiler.
 * The file can be read at any time. Its weights only grow, so an earlier reading can be subtracted.
 */
#ifndef INLAY_RUN_SAMPLING_RAW_SAMPLES_H
#define INLAY_RUN_SAMPLING_RAW_SAMPLES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "run/sampling/layout.h"

/* Executable memory. Two mappings overlap if the process replaced one with the other, or it grew. */
struct raw_mapping {
    uint64_t start, end, file_offset;
    const char *path; /* as /proc/PID/maps has it: a file, a name such as "[vdso]", or empty */
};

struct raw_address {
    uint64_t value;
    const struct raw_mapping *mapping; /* the one that held it at the time, or NULL if that is not known */
};

/* A return address. Stacks share the callers that they have in common. */
struct raw_caller {
    struct raw_address address;
    const struct raw_caller *caller; /* the next one outwards, which is earlier in the array; or NULL */
    /* The chain was broken, and a scan of the stack found this one. Frames may be missing before it. */
    bool follows_gap;
};

struct raw_stack {
    uint64_t count;       /* of samples */
    uint64_t nanoseconds; /* the CPU time that they stand for; shares come from this, not from `count` */
    uint64_t first_seen, last_seen; /* in nanoseconds of CLOCK_MONOTONIC */
    uint64_t period;                /* as the process has numbered them (sample_request.h) */
    const char *thread;             /* its name */
    struct raw_address instruction;
    uint8_t code[RAW_CODE_BYTES];    /* from the instruction on, and zeros where that could not be read */
    const struct raw_caller *caller; /* or NULL */
    bool is_in_kernel; /* for a system call, or for a fault of the instruction such as on a new page */
    bool is_cut;    /* its outer callers are left out, because it was too deep or the file was nearly full */
    bool is_coarse; /* the file was full, so `instruction` is only the start of the right mapping */
};

struct raw_samples {
    struct raw_stack *stacks;
    struct raw_caller *callers;
    struct raw_mapping *mappings;
    size_t stack_count, caller_count, mapping_count;
    /* The process's CPU time while it was sampled, and the part of it that no stack stands for. */
    uint64_t nanoseconds, unseen_nanoseconds;
    uint64_t starting_nanoseconds;      /* the part of that from before the process asked to be sampled */
    uint64_t unseen_kernel_nanoseconds; /* about this much of the rest of it was in the kernel */
    const char *trouble; /* why some or all of the process could not be sampled, as a clause; or NULL */
    char *bytes;         /* which the texts point into */
};

/* By how much the first time is the greater, or 0. */
static inline uint64_t time_beyond(uint64_t first, uint64_t second)
{
    return first > second ? first - second : 0;
}

/* Reads whatever the bytes are, and keeps all that comes before any damage. */
struct raw_samples raw_samples_read(FILE *file);
void raw_samples_free(struct raw_samples *samples);

#endif
