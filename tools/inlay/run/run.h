/* One run of a program under the module: what record and replay share. */
#ifndef INLAY_DOTNET_RUN_H
#define INLAY_DOTNET_RUN_H

#include "cli/cli.h"
#include "run/child.h"
#include "run/journals.h"

/* Items for a command's list of options. */
/* clang-format off */
#define RUN_OPTIONS                                                                                          \
    {"repeatable", 0, NULL, "turn off tiering and ReadyToRun, so every method is optimised once"},           \
    {"process", 0, "PATTERN", "hook only the programs whose name or path matches"},                          \
    {"preload", 0, NULL, "load by LD_PRELOAD, for a program that turns diagnostics off"},                    \
    {"quiet", 'q', NULL, "say nothing but warnings and errors"}
/* clang-format on */

struct run {
    const struct arguments *arguments;
    struct settings settings;
    const char *folder;
    struct child child;
    struct journals journals;
    size_t hooked; /* processes */
    bool lost_records;
};

/* Makes the folder, which is removed when the command exits. `settings` gains what RUN_OPTIONS say. */
struct run run_begin(const struct arguments *arguments, struct settings settings);

/* Runs the program, reads the journals, and warns if little or nothing could be done. */
void run_program(struct run *run);

/* Leaves the folder in place, for the sake of what it holds. */
void run_keep_folder(void);

/*
 * The command's exit status: the program's, unless that is 0. It is then EXIT_TROUBLE if records were lost,
 * or else `own_status`. If a signal ended the program, it ends the command.
 */
int run_end(struct run *run, int own_status);

#endif
