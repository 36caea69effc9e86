/*
 * Telling a signal that was sent to the command alone from one that was sent to its whole process group.
 *
 * The program shares that group, so that terminals and job control work as they would without us. It
 * therefore gets the second kind by itself, and must be passed only the first. Nothing in a signal says which
 * kind it is. So a *probe* process waits in the group too: nobody signals it on purpose, and what reaches
 * it has reached everyone.
 */
#ifndef INLAY_RUN_GROUP_SIGNALS_H
#define INLAY_RUN_GROUP_SIGNALS_H

#include <stdbool.h>
#include <sys/types.h>

struct signal_probe {
    pid_t pid;
    int channel;
};

/* Signals must be held. If no process can be started, the probe sees nothing. */
struct signal_probe signal_probe_start(void);
void signal_probe_stop(struct signal_probe *signal_probe);

/* Whether a signal that the command has just taken reached the probe too. A "no" takes 50 ms. */
bool signal_probe_saw(const struct signal_probe *signal_probe, int number);

#endif
