/* What `why --check` adds to the report. */
#ifndef INLAY_REPORT_WHY_CURE_CHECKS_H
#define INLAY_REPORT_WHY_CURE_CHECKS_H

#include "report/why/findings.h"
#include "search/check/cure_check.h"

struct checks_report {
    struct cure_checker *checker;
    const struct findings_report *findings;
    struct cure_check *checks; /* of the first of those */
    size_t count;
    const char *timing_options; /* those that `try` needs to measure alike, each followed by a space */
};

void checks_print_plan(const struct checks_report *report);

/* Prints the last of the checks, which must be the checker's latest. */
void checks_print_latest(const struct checks_report *report, const struct findings_report *findings);

void checks_print_conclusion(const struct checks_report *report);

/* Adds the member `check` of a finding to the object that is open. It is null if that cure had none. */
void checks_add_member(struct json *json, const struct checks_report *report, const struct finding *finding);

/* The same for a page: in words, with none of the program's output, and with its own name for the program. */
void checks_add_summary(struct json *json, const struct checks_report *report, const struct finding *finding,
                        const char *program);

#endif
