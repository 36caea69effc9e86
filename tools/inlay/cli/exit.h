/* The ways in which the command ends. */
#ifndef INLAY_CLI_EXIT_H
#define INLAY_CLI_EXIT_H

#include "base/memory.h"
#include "base/message.h"

enum { EXIT_YES = 0, EXIT_NO = 1, EXIT_TROUBLE = 2 };

/* Prints the message and exits with EXIT_TROUBLE. */
_Noreturn void cli_die(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void cli_die_of(const inlay_error *error);

/* Exits with the error, unless `status` is INLAY_OK. */
void cli_must(inlay_status status, const inlay_error *error);

/* Flushes standard output, and exits with EXIT_TROUBLE if any write to it failed. main does so last. */
void cli_flush(void);

/* Ends the command by this signal. Where no signal can, as in a container's first process, it exits as a
 * shell would. */
_Noreturn void cli_end_by_signal(int number);

/* Neither of these allocates memory. The second keeps a recording that is not saved yet. */
void cli_say_recording_is_kept(const char *folder);
_Noreturn void cli_die_of_exhaustion(void);

#endif
