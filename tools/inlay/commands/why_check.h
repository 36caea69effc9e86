/* The part of `why` that --check adds: it measures the cures of the findings. */
#ifndef INLAY_COMMANDS_WHY_CHECK_H
#define INLAY_COMMANDS_WHY_CHECK_H

#include "cli/options/chosen_cases.h"
#include "cli/options/timing.h"
#include "report/why/cure_checks.h"

/* Items for the list of options. */
/* clang-format off */
#define WHY_CHECK_OPTIONS \
    {"check", 0, NULL, "measure the cures, as 'inlay try' would; the next six options are for this"}, \
    STOPWATCH_OPTIONS(120)
/* clang-format on */

struct why_check {
    struct stopwatch stopwatch;
    struct cure_checker checker;
    struct checks_report report;
    inlay_table *recording;
    struct chosen_cases cases;
    char *timing_options;
    bool has_stopped;
};

/* Without --check, any of its options is a usage error. */
void why_check_reject_options(const struct arguments *arguments);

/* Samples the program, and sets `recording` or `has_stopped`. It must be closed in either case. */
void why_check_open(struct why_check *check, const struct arguments *arguments);

/* Checks the first `top` worthwhile findings, and unless `is_quiet` prints each verdict when it is known. */
void why_check_findings(struct why_check *check, const struct findings_report *findings, size_t top,
                        bool is_quiet);

/* Returns the command's exit status. */
int why_check_close(struct why_check *check, int own_status);

#endif
