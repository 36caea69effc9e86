/*
 * The one way to run a program under a host's module. A run has a private folder, which holds the script
 * before any clock starts, and afterwards each process's journal and recording.
 */
#ifndef INLAY_RUN_RUN_H
#define INLAY_RUN_RUN_H

#include "run/run_state.h"

/*
 * Runs the programs at the same time, and waits until all have ended. If one cannot be prepared, none starts.
 * Signals are held from here until each run has been passed to run_free.
 */
void run_programs(struct run *runs, size_t count);

/* Whether the journals reached their limit, so that they and the audit cover only the start of the run. */
bool run_has_full_journals(const struct run *run);

/* Leaves the folder in place, for the sake of what it holds. */
void run_keep_folder(struct run *run);

/* Removes the folder. `started`, `interruption`, `has_trouble` and the result's numbers stay readable. */
void run_free(struct run *run);

#endif
