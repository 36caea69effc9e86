/* Parsing a subcommand's command line, and running it. */
#ifndef INLAY_CLI_COMMAND_LINE_H
#define INLAY_CLI_COMMAND_LINE_H

#include "cli/arguments.h"

/* Parses the words from the subcommand's name on, and runs it or shows its help. Returns the exit status. */
int command_line_run(const struct command *command, int argc, char **argv);

#endif
