/* The report of `inlay why`. */
#ifndef INLAY_REPORT_WHY_H
#define INLAY_REPORT_WHY_H

#include "analysis/advice.h"
#include "base/strings.h"
#include "report/json.h"

struct why_report {
    struct method_index *script;
    const struct refusal_list *refusals;
    size_t top;                     /* how many callees to list */
    const char *program;            /* the end of a command that runs the program again, such as "-- ./app" */
    struct pattern_maker *patterns; /* of the script */
};

void why_print_text(const struct why_report *report);
void why_print_json(const struct why_report *report);

/* Adds the members that describe one refusal, but for its sites, to the object that is open. */
void why_add_refusal(struct json *json, const struct why_report *report, const struct refusal *refusal);

/* The command that measures the advice, or NULL. It is escaped. */
const char *why_measuring_command(struct strings *strings, const struct why_report *report,
                                  const struct advice *advice);

#endif
