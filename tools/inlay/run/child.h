/* Starting processes and waiting for them. The runner (run.h) is its only user. */
#ifndef INLAY_RUN_CHILD_H
#define INLAY_RUN_CHILD_H

#include <sched.h>

#include "inlay.h"
#include "run/process_result.h"

enum child_mode {
    /* It shares the command's terminal and streams, and gets the signals that the command is sent. */
    CHILD_ATTENDED,
    /*
     * It leads a process group, reads a copy of the command's input (input.h), and is stopped if the command
     * is. Its output is kept.
     */
    CHILD_CAPTURED,
    /* The same, but its output goes to the command's standard error. */
    CHILD_ECHOED
};

struct child {
    char *const *program, *const *environment;
    enum child_mode child_mode;
    double timeout;                /* in seconds, or 0; not for an attended program */
    struct process_result *result; /* the times and the output are added to what it has */
    bool shares_core;              /* with the other children that say so */
    const char *folder;            /* to start in, or NULL */
    const cpu_set_t *cores;        /* to run on, or NULL */
};

/*
 * Runs the children at the same time, until all have ended. Signals must be held, and an attended child must
 * be the only one. `*interruption` becomes the signal that made it stop the others, or 0.
 */
bool children_run(const struct child *children, size_t count, int *interruption, inlay_error *error);

#endif
