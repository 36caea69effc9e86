/* A page's nodes as columns of numbers, which compress well and load quickly. */
#ifndef INLAY_REPORT_PAGE_COLUMNS_H
#define INLAY_REPORT_PAGE_COLUMNS_H

#include "dialects/reason.h"
#include "model/call_rules.h"
#include "report/json.h"
#include "report/page/forest.h"

/* Adds the members `columns`, and the `texts` and `methods` that they refer to, to the object that is open.
 * `rules` has a maker for each side. */
void columns_add(struct json *json, const struct page_forest *forest, const struct reason_table *reasons,
                 struct rule_maker *rules);

#endif
