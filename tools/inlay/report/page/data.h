/* All that a page knows, as one JSON object. web/recording.js reads it, and nothing else may rely on its
 * keys. */
#ifndef INLAY_REPORT_PAGE_DATA_H
#define INLAY_REPORT_PAGE_DATA_H

#include "report/page/forest.h"
#include "report/page/paths.h"
#include "run/host.h"

struct page {
    const char *title;
    const char *program; /* the end of a command that runs the program again, such as "-- ./app" */
    const struct host *host;
    const char *filters; /* the options that chose part of the script, or NULL */
    const struct page_forest *forest;
    const struct source_folders *folders;
    bool includes_source;
};

void page_print_data(FILE *out, const struct page *page);

#endif
