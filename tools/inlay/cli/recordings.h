/* Saving what a run recorded. */
#ifndef INLAY_CLI_RECORDINGS_H
#define INLAY_CLI_RECORDINGS_H

#include "cli/output.h"
#include "run/run.h"

/*
 * It reports what it saved unless `quiet`. With nothing recorded, it leaves the file alone. An
 * incomplete recording goes beside an existing file, never in its place. A failure becomes the run's trouble.
 */
void cli_save_recording(struct run *run, const struct output *output, bool quiet);

/* The recording as a table, which the caller frees, or NULL. It is also saved, unless `output` is NULL. */
inlay_table *cli_take_recording(struct run *run, const struct output *output, bool quiet);

/* If a file has this path, it names another for an incomplete recording and says so. The caller frees that.
 */
char *cli_place_for_incomplete(const char *path);

/* For when a result cannot be saved. A whole recording may have cost a long run, so it stays in its folder.
 */
void cli_keep_recording(struct run *run);

#endif
