/* Completing a command line, from the same descriptions as parsing and --help. */
#ifndef INLAY_CLI_COMPLETION_H
#define INLAY_CLI_COMPLETION_H

#include "cli/arguments.h"

/*
 * Prints what may stand in place of the last of the words that follow "inlay". There is at least one word.
 * The first line, if there is any, is one of these:
 *
 *   words       each later line has a candidate, a tab and any description
 *   files       the shell should complete a path
 *   program N   the words after the first N are another program's command line
 */
void completion_print(const struct command_group *groups, char *const *words, size_t count);

/* The script that makes a shell ask for that, or NULL if the shell is not bash, zsh or fish. */
const char *completion_script(const char *shell);

#endif
