/* The options by which `try` compares two commands, or the programs that two builds make. */
#ifndef INLAY_COMMANDS_TRY_SIDES_H
#define INLAY_COMMANDS_TRY_SIDES_H

#include "cli/arguments.h"
#include "search/timing/stopwatch.h"

/* Items for a command's list of options. */
/* clang-format off */
#define SIDE_OPTIONS \
    {"against", 0, "'OLD'", "compare COMMAND with this shell command"}, \
    {"run", 0, "'PROGRAM'", "if COMMAND is a build, time this shell command with the files of each side"}, \
    {"built", 0, "FILE", "a file that the build writes, or a folder that holds such programs; it may be repeated, and the default is the current folder"}
/* clang-format on */

struct try_sides {
    bool has_rules;       /* or a script */
    bool builds;          /* the command builds the program that is measured */
    char **old_program;   /* of --against, or NULL */
    char **timed_program; /* of --run, or NULL */
    struct built_files files;
    struct strings lists;
};

/* The first takes what needs no script, and the second what depends on the host. A mistake is a usage error.
 */
void try_sides_read(struct try_sides *sides, const struct arguments *arguments);
void try_sides_apply(struct try_sides *sides, const struct arguments *arguments, struct stopwatch *stopwatch,
                     const inlay_table *baseline);

void try_sides_free(struct try_sides *sides);

#endif
