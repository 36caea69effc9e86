/* Findings as text and as JSON. */
#ifndef INLAY_REPORT_WHY_FINDINGS_H
#define INLAY_REPORT_WHY_FINDINGS_H

#include "analysis/findings/findings.h"
#include "report/json.h"

struct findings_report {
    struct method_index *script;
    const struct findings *findings;
    const char *program;        /* the end of a command that runs the program again, such as "-- ./app" */
    const char *timing_options; /* as in checks_report, or NULL */
};

/* Prints the finding with this index, after an empty line. */
void finding_print(const struct findings_report *report, size_t index);

/* Two of the lines that it prints. They are escaped. */
const char *finding_where(struct strings *strings, const struct findings_report *report,
                          const struct finding *finding);
const char *finding_time(struct strings *strings, const struct finding *finding);

/* The command that measures a finding's cure, or NULL if there is none. It is escaped. */
const char *finding_command(struct strings *strings, const struct findings_report *report,
                            const struct finding *finding);

/* Adds the members that describe one finding to the object that is open. */
void finding_add_members(struct json *json, const struct findings_report *report,
                         const struct finding *finding);

/* The labelled lines of a finding or a refusal. Names and commands are never wrapped, so they can be copied.
 */
void print_labelled_line(const char *label, const char *text);
void print_labelled_sentences(const char *label, const char *text);

#endif
