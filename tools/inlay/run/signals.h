/* Holding back the signals that would end the command, so that it can pass them on or tidy up first. */
#ifndef INLAY_RUN_SIGNALS_H
#define INLAY_RUN_SIGNALS_H

#include <signal.h>
#include <stdbool.h>

/* These nest. A signal that is still pending at the last release is delivered then. */
void signals_hold(void);
void signals_release(void);

/* All but the faults of the command itself, and those that stop and continue a job. */
sigset_t signals_held(void);

/* The mask from before the first hold, which a program inherits. */
const sigset_t *signals_inherited_mask(void);

/* Takes one instance of a held signal if it is pending. */
bool signal_take(int number);

/* Forgets every pending signal. They were meant for a program that has ended. */
void signals_discard(void);

/* Whether this signal would end the command if it were not held. */
bool signal_is_fatal(int number);

#endif
