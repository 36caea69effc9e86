/* What a command examines: either a script, or a program that it first records with CPU samples. */
#ifndef INLAY_CLI_SUBJECT_H
#define INLAY_CLI_SUBJECT_H

#include "cli/running.h"
#include "cli/scripts.h"

/* Items for a command's list of options. */
/* clang-format off */
#define SUBJECT_OPTIONS                                                     \
    {"record", 0, "OUT", "also save the recording of COMMAND"}, \
    RUN_OPTIONS,                                                            \
    LENIENT_OPTION
/* clang-format on */

struct subject {
    inlay_table *table; /* NULL, after a message, if the program left no recording */
    char *program;      /* the end of a command line that runs the program in the same way */
    bool has_run;
    struct run run;
};

/* The text of a subject's `program`, which has COMMAND if none is given. The caller frees it. */
char *subject_spell_program(const struct arguments *arguments);

/* With `keeps_output_clean`, the program's standard output goes to standard error. */
void subject_open(struct subject *subject, const struct arguments *arguments, bool keeps_output_clean);

/* Returns the command's exit status, as cli_finish_run does. */
int subject_close(struct subject *subject, int own_status);

#endif
