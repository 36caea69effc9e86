/*
 * The files from which a module reads a run's settings and script. They are written twice: to memory that
 * nobody can change or delete, and to the run's folder, for a process that may not look into the command.
 */
#ifndef INLAY_RUN_FILES_H
#define INLAY_RUN_FILES_H

#include "base/strings.h"
#include "run/run_state.h"

/*
 * Makes the run's folder and writes the files, with `script` in place of the request's. A run that must start
 * tries other places if TMPDIR is of no use, and then does without a folder.
 */
bool run_files_write(struct run *run, const inlay_table *script, inlay_error *error);

/* The path at which a program finds the script. */
const char *run_files_script_path(struct strings *strings, const struct run *run);

/* Adds the variables that name the files. */
void run_files_export(const struct run *run, struct environment *environment);

/* Closes what was kept open for the program's sake. The folder stays. */
void run_files_close(struct run *run);

/* Only the release that made a folder can read its journals. */
bool run_files_are_of_this_release(const char *folder, inlay_error *error);

/* Whether the run that has this folder is of a host that can be snapshot. */
bool run_files_allow_snapshot(const char *folder);

/* The limit on each process's journal, in bytes, or 0 if there is none. */
uint64_t run_journal_limit(const struct run_request *request);

#endif
