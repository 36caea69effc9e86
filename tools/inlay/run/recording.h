/* Making one script of what the processes of a run recorded, or have recorded so far. */
#ifndef INLAY_RUN_RECORDING_H
#define INLAY_RUN_RECORDING_H

#include "run/run.h"

/*
 * Joins the recordings under the first one's header, and notes each method's process if there are several.
 * `*recording` is NULL if there is none. What cannot be read is left out, and then it returns false.
 */
bool recording_load(inlay_table **recording, const struct journals *journals, inlay_error *error);

/* The folder of the run that this process makes or is part of, or NULL and an error. The caller frees it. */
char *recording_folder_of(pid_t pid, inlay_error *error);

/*
 * The only hooked process, if there is one and its recording is whole; else NULL. That recording is the
 * script already, but for its footer. Reading it and writing it again would cost half as much as all the rest
 * of recording.
 */
const struct journal_file *recording_lone_process(const struct run *run);

/* Writes the recording of such a process as XML. It fits inlay_publish. */
inlay_status recording_copy(void *process, FILE *stream, inlay_error *error);

#endif
