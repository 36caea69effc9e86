/* The cases of a recording that a command reports on, which --case can narrow. */
#ifndef INLAY_CLI_OPTIONS_CHOSEN_CASES_H
#define INLAY_CLI_OPTIONS_CHOSEN_CASES_H

#include "cli/arguments.h"

/* An item for a command's list of options. */
/* clang-format off */
#define CASE_OPTION {"case", 0, "TEXT", "only the benchmark case of this name, or else those whose names contain TEXT"}
/* clang-format on */

/* Each is a recording of its own (model/cases.h). Most recordings have none. */
struct chosen_cases {
    inlay_table **tables;
    size_t count;
};

/*
 * If --case leaves only one, `*recording` is replaced by that case too. If it leaves none, the recording is
 * freed and set to NULL, after a message. It may be NULL already.
 */
struct chosen_cases cli_choose_cases(const struct arguments *arguments, inlay_table **recording);
void chosen_cases_free(struct chosen_cases *cases);

/* The line above a case's report. */
void cli_print_case_heading(const inlay_table *table, bool is_first);

#endif
