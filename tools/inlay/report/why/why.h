/* The report of `inlay why`. */
#ifndef INLAY_REPORT_WHY_WHY_H
#define INLAY_REPORT_WHY_WHY_H

#include "analysis/advice.h"
#include "report/why/cure_checks.h"

/* ---- The first screen, which needs samples ---- */

struct hot_methods;

struct why_summary {
    struct findings_report report;
    const struct hot_methods *hot;
    size_t methods, top; /* how many methods and findings to list */
    bool has_filter;
    const struct checks_report *checks; /* NULL without --check */
};

/* The hottest methods and the findings. */
void why_print_summary(const struct why_summary *summary);

/* The sentences that it has in place of findings. */
const char *why_nothing(struct strings *strings, const struct why_summary *summary);

/* Only if something is worth changing. With `is_best_of_several`, other cases have been printed too. */
void why_print_next_step(const struct why_summary *summary, bool is_best_of_several);

/* ---- The list of refused calls ---- */

/* How the callees are ranked, as a sentence; or NULL if that is by samples or by sites. */
const char *why_ranking(const struct refusal_list *refusals);

struct why_report {
    struct method_index *script;
    const struct refusal_list *refusals;
    size_t top;                     /* how many callees to list */
    const char *program;            /* the end of a command that runs the program again, such as "-- ./app" */
    struct pattern_maker *patterns; /* of the script */
    bool is_filtered;
};

void why_print_refusals(const struct why_report *report);

/* Adds the findings and that list to the object that is open. */
void why_add_members(struct json *json, const struct why_summary *summary, const struct why_report *report);

/* Adds the members that describe one refusal, but for its sites, to the object that is open. */
void why_add_refusal(struct json *json, const struct why_report *report, const struct refusal *refusal);

/* The sentence that introduces the list's `unreported` calls. */
const char *why_unreported(struct strings *strings, const struct why_report *report);

/* The command that measures the advice, or NULL. It is escaped. */
const char *why_measuring_command(struct strings *strings, const struct why_report *report,
                                  const struct advice *advice);

#endif
