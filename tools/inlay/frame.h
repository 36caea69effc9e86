/* What the parts of the command's frame share with one another, and subcommands do not need. */
#ifndef INLAY_CLI_FRAME_H
#define INLAY_CLI_FRAME_H

#include "cli.h"

/* Parses the words from the subcommand's name on, or exits with a usage error. --help ends the parse. */
struct arguments arguments_parse(const struct command *command, int argc, char **argv);
void arguments_free(struct arguments *arguments);

/* The option that every subcommand has. */
extern const struct option_spec help_option;

void help_overview(const struct command *const *commands, size_t count);
void help_command(const struct command *command);

/* A percentage on the terminal's last line. Every message erases it first. */
void progress_show(void *user, uint64_t done, uint64_t total);
void progress_erase(void);

#endif
