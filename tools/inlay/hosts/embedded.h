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

/* Sets `*completed` to a table that is saved in place of `run->shared_recording`, or leaves it NULL. */
typedef bool embedded_completion(const struct run *run, inlay_table **completed, inlay_error *error);

/* The same as embedded_collect, for a host that has something to add. */
bool embedded_collect_and_complete(struct run *run, embedded_completion *complete, inlay_error *error);

#endif
