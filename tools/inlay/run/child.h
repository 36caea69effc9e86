/* Running a program so that it is hard to tell that the command is in between. */
#ifndef INLAY_DOTNET_CHILD_H
#define INLAY_DOTNET_CHILD_H

#include <signal.h>
#include <stdbool.h>

struct child {
    sigset_t held, inherited_mask;
    bool started;
    int status; /* as from waitpid */
};

/* From here on the signals that would end the command wait for the program, so the command can tidy up. */
void child_hold_signals(struct child *child);

/* Runs the program to its end, passing signals on. One that cannot start has a shell's status. */
void child_run(struct child *child, char *const *program);

/* The program's exit status; or, if a signal ended it, this process ends by the same one. */
int child_end_alike(const struct child *child);

#endif
