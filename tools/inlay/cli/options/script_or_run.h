/* What a command examines: either a script, or a program that it first records with CPU samples. */
#ifndef INLAY_CLI_OPTIONS_SCRIPT_OR_RUN_H
#define INLAY_CLI_OPTIONS_SCRIPT_OR_RUN_H

#include "cli/options/chosen_cases.h"
#include "cli/options/running.h"
#include "cli/scripts.h"

/* Items for a command's list of options. */
/* clang-format off */
#define SCRIPT_OR_RUN_OPTIONS                                                     \
    {"record", 0, "OUT", "also save the recording of COMMAND"}, \
    AFTER_OPTION,                                                           \
    {"since", 0, "EARLIER", "count only the samples after this snapshot of SCRIPT's run"}, \
    CASE_OPTION,                                                            \
    RUN_OPTIONS,                                                            \
    LENIENT_OPTION
/* clang-format on */

struct script_or_run {
    inlay_table *table; /* NULL, after a message, if there is nothing to examine */
    struct chosen_cases cases;
    char *program; /* the end of a command line that runs the program in the same way */
    bool has_run;
    struct run run;
};

/*
 * The text for the `program` above, which has COMMAND if none is given. It has the options that the
 * recording, which may be NULL, was made with. The caller frees it.
 */
char *script_or_run_spell_program(const struct arguments *arguments, const inlay_table *recording);

/* With `keeps_output_clean`, the program's standard output goes to standard error. */
void script_or_run_open(struct script_or_run *input, const struct arguments *arguments,
                        bool keeps_output_clean);

/* Returns the command's exit status, as cli_finish_run does. */
int script_or_run_close(struct script_or_run *input, int own_status);

#endif
