/*
 * Running a compiler that embeds the library, and knows of the command only the variables in protocol.h. Its
 * processes append to one recording, from which the command works out the journal that a module would write.
 */
#ifndef INLAY_RUN_EMBEDDED_H
#define INLAY_RUN_EMBEDDED_H

#include "run/run.h"

/* Sets the variables. The run has its folder, its script file and its environment by then. */
void embedded_prepare(struct run *run);

/*
 * Such a compiler is not told of the options that override the script's fallbacks, so it gets a copy of the
 * script that states them. The caller frees the copy.
 */
bool embedded_needs_adjusted_script(const struct run_request *request);
inlay_table *embedded_adjusted_script(const struct run_request *request, inlay_error *error);

/*
 * Sets `run->shared_recording`, and leaves the files of one hooked process in the run's folder. It does
 * neither if no process opened the recording.
 */
bool embedded_collect(struct run *run, inlay_error *error);

/* Whether a compiler of this kind is recording into a run's folder. */
bool embedded_is_recording(const char *folder);

#endif
