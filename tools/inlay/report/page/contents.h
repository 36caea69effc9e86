/* What a page is made from. */
#ifndef INLAY_REPORT_PAGE_CONTENTS_H
#define INLAY_REPORT_PAGE_CONTENTS_H

#include "report/page/forest.h"
#include "report/page/paths.h"
#include "report/why/cure_checks.h"
#include "run/host.h"

/* All that the reader sees of one part of a recording. Most recordings are only one. */
struct page {
    const char *part; /* its name */
    const char *title;
    const char *program; /* the end of a command that runs the program again, such as "-- ./app" */
    const struct host *host;
    const char *filters; /* the options that chose part of the script, or NULL */
    const struct filter *filter;
    const struct page_forest *forest;
    const struct findings *findings;    /* among the nodes that the forest counts */
    const struct checks_report *checks; /* or NULL */
    const struct source_folders *folders;
    struct source_notes *sources; /* page_write sets it if the page includes source */
};

#endif
