/* What the reader of a page can choose among: a benchmark's cases, or else the whole run and its processes.
 */
#ifndef INLAY_CLI_PAGE_PARTS_H
#define INLAY_CLI_PAGE_PARTS_H

#include "analysis/findings/findings.h"
#include "cli/options/script_or_run.h"
#include "report/page/forest.h"

/* Its members point to each other, so it stays where it was made. */
struct page_part {
    const char *name;
    struct page_forest forest;
    struct findings findings;

    inlay_table *extracts[SIDES]; /* those that were made for it */
    struct method_index script;
    struct difference difference;
};

struct page_parts {
    struct page_part *items;
    size_t count;
};

/*
 * `old` is NULL without --diff. A part in which nothing passes the filter is left out. If that leaves none,
 * it has said why.
 */
struct page_parts page_parts_of(const struct arguments *arguments, const struct script_or_run *input,
                                const inlay_table *old, const struct filter *filter);
void page_parts_free(struct page_parts *parts);

#endif
