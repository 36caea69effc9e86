/* Comparing two sides of a compiler that builds a program ahead of time: each is built once, and then run. */
#ifndef INLAY_SEARCH_TIMING_BUILDS_H
#define INLAY_SEARCH_TIMING_BUILDS_H

#include "search/timing/experiment.h"

/*
 * Does what experiment_find_changes does, with the stopwatch's command as the build, and keeps in `files`
 * those that differ. The change is built first, so that what the builds leave behind is the baseline's.
 */
bool builds_make(struct experiment *experiment, struct stopwatch *stopwatch, struct built_files *files,
                 void (*show_audit)(const struct run *run));

/* Turns the stopwatch from the build to a command that runs what was built, and tries that once on each side.
 */
bool builds_prepare_timing(const struct experiment *experiment, struct stopwatch *stopwatch,
                           struct built_files *files, char *const *program);

#endif
