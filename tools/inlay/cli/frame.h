/* What the parts of the command's frame share with one another, and subcommands do not need. */
#ifndef INLAY_CLI_FRAME_H
#define INLAY_CLI_FRAME_H

#include "cli/cli.h"

/* What comes before a subcommand's name. The benchmark uses this frame under another. */
#ifndef CLI_PROGRAM
#define CLI_PROGRAM "inlay"
#endif

/* Parses the words from the subcommand's name on, and runs it or shows its help. Gives the exit status. */
int arguments_run(const struct command *command, int argc, char **argv);

/* The option that every subcommand has. */
extern const struct option_spec help_option;

void help_overview(const struct command *const *commands, size_t count);
void help_command(const struct command *command);

/* A percentage on the terminal's last line. Every message erases it first. */
void progress_show(void *user, uint64_t done, uint64_t total);
void progress_erase(void);

#endif
