/* All that a page knows, as one JSON object. web/recording.js reads it, and nothing else may rely on its
 * keys. */
#ifndef INLAY_REPORT_PAGE_DATA_H
#define INLAY_REPORT_PAGE_DATA_H

#include "report/page/contents.h"

void page_print_data(FILE *out, const struct page *page);

#endif
