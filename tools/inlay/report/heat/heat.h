/* The reports of `inlay heat`. All but the JSON need a recording that has samples. */
#ifndef INLAY_REPORT_HEAT_HEAT_H
#define INLAY_REPORT_HEAT_HEAT_H

#include "analysis/time/hot_methods.h"
#include "report/json.h"

struct heat_report {
    const struct hot_methods *hot;
    size_t top; /* how many methods to list */
    /* The end of a command that examines the same run or program again, such as "app.xml". It is escaped. */
    const char *input;
    bool shows_machine_code, has_filter;
};

/* The time of the run, and a row for each kind of it. */
void heat_print_kinds(const struct heat_report *report);

/* The table of the hottest methods. Returns the node of the first, or 0 if there is none. */
uint32_t heat_print_hottest(const struct heat_report *report);

/* Both of those, and what to run next. Returns false if the filters leave no method. */
bool heat_print_summary(const struct heat_report *report);

/* Each chosen method by line, by inline and by caller. Returns false if none of them has samples. */
bool heat_print_methods(const struct heat_report *report);

/* Returns false if the filters leave no stack. */
bool heat_print_folded(const struct heat_report *report);

/* Adds `samples`, `seconds`, `kinds`, `methods`, `shared`, `others` and `compilations` to the object that is
 * open. */
void heat_add_members(struct json *json, const struct heat_report *report);

#endif
