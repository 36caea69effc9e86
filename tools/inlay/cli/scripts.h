/* Loading the scripts that the command line names, which may be compressed. */
#ifndef INLAY_CLI_SCRIPTS_H
#define INLAY_CLI_SCRIPTS_H

#include "cli/arguments.h"

/* Every command that loads a script lists this option. */
/* clang-format off */
#define LENIENT_OPTION {"lenient", 0, NULL, "drop damaged records with a warning instead of rejecting the script"}
/* clang-format on */

/* Whether the path is "-", which stands for standard input or output. */
bool cli_is_standard_stream(const char *path);

/* What messages call an input: its path, or "<stdin>". */
const char *cli_input_name(const char *path);

/* Options that print warnings, and show progress on a terminal. */
inlay_options cli_options(void);

/* Prints a note if inlines were cut out of the script's pasted trees, and returns whether it did. */
bool cli_note_missing_inlines(const inlay_table *table, const char *path);

/* Loads a script, or exits with the error. It honours --lenient. The caller frees the table. */
inlay_table *cli_load(const struct arguments *arguments, const char *path);

/* The same for two scripts, of which only one may be standard input. A NULL `old` gives NULL. */
void cli_load_both(const struct arguments *arguments, const char *old, const char *new,
                   inlay_table *tables[2]);

/* Replaces a recording with its nested_view, if it has one. Returns false, after a message, if that is too
 * large. */
bool cli_see_nested_inlines(inlay_table **table);

/* Loads a script with the caller's options, and returns any error. */
inlay_status cli_try_load(inlay_table **table, const char *path, const inlay_options *options,
                          inlay_error *error);

#endif
