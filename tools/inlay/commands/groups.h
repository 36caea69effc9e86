/* Every subcommand, grouped by the job that it is for. */
#ifndef INLAY_COMMANDS_GROUPS_H
#define INLAY_COMMANDS_GROUPS_H

#include "cli/arguments.h"

extern const struct command_group command_groups[];

#endif
