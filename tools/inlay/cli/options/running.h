/* What the commands that run a program share: their options, and the end of a run in the foreground. */
#ifndef INLAY_CLI_OPTIONS_RUNNING_H
#define INLAY_CLI_OPTIONS_RUNNING_H

#include "cli/options/host_options.h"
#include "run/run.h"

/* Items for a command's list of options. */
/* clang-format off */
#define RUN_OPTIONS HOST_OPTION("the compiler, unless the script says"), OPTIONS_OF_HOSTS
#define AFTER_OPTION {"after", 0, "SECONDS", "leave the first SECONDS of the run out of the CPU samples"}
#define QUIET_OPTION {"quiet", 'q', NULL, "print only warnings and errors"}
/* clang-format on */

/* A request for the command's program, with what RUN_OPTIONS say. A script may be NULL, and may add settings.
 */
struct run_request cli_run_request(const struct arguments *arguments, const inlay_table *script);

/* If no program was given, any of RUN_OPTIONS, --record or --after is a usage error. */
void cli_reject_run_options(const struct arguments *arguments);

/* Runs the program in the foreground, and says what went wrong, if anything did. */
void cli_run(struct run *run);

/*
 * Frees the run, and returns the command's exit status: the program's, unless that is 0. It is then
 * EXIT_TROUBLE if inlay had trouble, or else `own_status`. If a signal ended the program, it ends the command
 * too.
 */
int cli_finish_run(struct run *run, int own_status);

#endif
