/*
 * Running a compiler that embeds the library, and knows of the command only the variables in protocol.h. Its
 * processes append to one recording, from which the command works out the journal that a module would write.
 */
#ifndef INLAY_HOSTS_EMBEDDED_H
#define INLAY_HOSTS_EMBEDDED_H

#include "run/run.h"

/* These three fit `struct host`. */
bool embedded_prepare_environment(const struct run *run, struct environment *environment, inlay_error *error);

/*
 * Such a compiler is not told of the options that override the script's fallbacks, so it gets a copy of the
 * script that states them.
 */
bool embedded_adjust_script(const struct run_request *request, inlay_table **adjusted, inlay_error *error);

/*
 * Sets `run->shared_recording`, and leaves the files of one hooked process in the run's folder. It does
 * neither if no process opened the recording.
 */
bool embedded_collect(struct run *run, inlay_error *error);

#endif
