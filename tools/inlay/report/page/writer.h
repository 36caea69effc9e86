/* What the parts of a page's data are written from. Each function adds members to the object that is open. */
#ifndef INLAY_REPORT_PAGE_WRITER_H
#define INLAY_REPORT_PAGE_WRITER_H

#include "analysis/time/hot_methods.h"
#include "model/rules/call_rules.h"
#include "report/page/contents.h"
#include "report/page/frame_places.h"

struct page_writer {
    struct json *json;
    const struct page *page;
    const struct page_forest *forest;
    struct page_methods methods;
    struct rule_maker rules[SIDES];
    struct hot_methods hot;
    struct frame_places places;
    struct shown_paths units; /* for some compilers, an assembly is a source file */
};

/* A node's place, or null for NO_PLACE. */
static inline void json_place(struct json *json, const char *key, uint32_t place)
{
    json_integer_or_null(json, key, place != NO_PLACE, place);
}

/* `methods`, and the nodes as `columns` of numbers with the `texts` that those refer to. */
void page_add_nodes(struct page_writer *page);

/* What `why` says: `kinds`, `hottest`, `findings`, `unreported` and `refusals`. */
void page_add_why(struct page_writer *writer);

/* `flame`: the stacks, merged as `heat --folded` merges them. It is left out if there are none. */
void page_add_flame(struct page_writer *writer);

/* `line_times`: for each method that has them, the time by source line. */
void page_add_line_times(struct page_writer *writer);

/* `machine_code`: that of the hottest roots, with the time of each instruction. */
void page_add_machine_code(struct page_writer *writer);

/* `diff`: what that command says. */
void page_add_difference(struct page_writer *writer);

/* From -3 for much faster to 3 for much slower, by the part of the run. It is 0 for what may be chance. */
int time_trend(const struct difference *difference, const struct time_change *change);

#endif
