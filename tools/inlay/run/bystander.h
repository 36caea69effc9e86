/*
 * Telling a signal that was sent to the command alone from one that was sent to its whole process group.
 *
 * The program shares that group, so that terminals and job control work as they would without us. It
 * therefore gets the second kind by itself, and must be passed only the first. Nothing in a signal says which
 * kind it is. So a *bystander* process waits in the group too: nobody signals it on purpose, and what reaches
 * it has reached everyone.
 */
#ifndef INLAY_RUN_BYSTANDER_H
#define INLAY_RUN_BYSTANDER_H

#include <stdbool.h>
#include <sys/types.h>

struct bystander {
    pid_t pid;
    int channel;
};

/* Signals must be held. If no process can be started, the bystander sees nothing. */
struct bystander bystander_start(void);
void bystander_stop(struct bystander *bystander);

/* Whether a signal that the command has just taken reached the bystander too. A "no" takes 50 ms. */
bool bystander_saw(const struct bystander *bystander, int number);

#endif
