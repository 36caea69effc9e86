/* --help. The man page and docs/reference/commands.md are made from its text, by tools/manual. */
#ifndef INLAY_CLI_HELP_H
#define INLAY_CLI_HELP_H

#include "cli/arguments.h"

/* The option that every subcommand has. */
extern const struct option_spec help_option;
/* The one that comes in place of a subcommand. */
extern const struct option_spec version_option;
extern const struct option_spec manual_option;

void help_overview(const struct command_group *groups);
void help_command(const struct command *command);

#endif
