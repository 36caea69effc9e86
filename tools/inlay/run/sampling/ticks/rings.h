/*
 * The buffers into which the kernel's perf events write samples, one for each core. Such a sample is called a
 * tick. All sampled processes share the buffers.
 */
#ifndef INLAY_RUN_SAMPLING_TICKS_RINGS_H
#define INLAY_RUN_SAMPLING_TICKS_RINGS_H

#include "run/sampling/stack_walk.h"

struct tick {
    pid_t process, thread;
    uint64_t period;        /* the nanoseconds of CPU time that it stands for */
    struct stack_copy copy; /* its words last only as long as the handler's call */
};

struct rings {
    struct ring *items;
    size_t count;     /* 0 if the system allows no perf events */
    size_t size;      /* of each one's data, in bytes */
    int news;         /* it is readable when a ring is half full, or is -1 */
    bool sees_kernel; /* otherwise a timer that ends in the kernel gives no tick */
};

void rings_open(struct rings *rings);
void rings_close(struct rings *rings);

/*
 * Opens a timer of the CPU time that a thread, and those that it goes on to start, use on one ring's core. It
 * is not yet enabled. Returns its file, or -1 and sets errno.
 */
int rings_open_timer(const struct rings *rings, size_t ring, pid_t thread, uint64_t period);

struct ring_reader {
    void (*take_mapping)(void *context, pid_t process, struct raw_mapping mapping);
    void (*take_tick)(void *context, const struct tick *tick);
    void (*note_end_of_thread)(void *context, pid_t process);
    void (*note_loss)(void *context); /* a ring was full, so a mapping may be missing */
    void *context;
};

/* Takes out what is there: first the code that the processes have mapped, and then their ticks. */
void rings_drain(struct rings *rings, const struct ring_reader *reader);

#endif
