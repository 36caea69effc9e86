/* The page of `inlay explore`: one HTML file that holds its own styles, script and data. */
#ifndef INLAY_REPORT_PAGE_PAGE_H
#define INLAY_REPORT_PAGE_PAGE_H

#include "report/page/data.h"

struct page_file {
    const struct page *parts;
    size_t count;
    bool names_parts;     /* it must if there are several */
    bool includes_source; /* and machine code */
};

/* Writes a `struct page_file`. It fits inlay_publish. */
inlay_status page_write(void *file, FILE *stream, inlay_error *error);

/* Whether a regular file holds a page that page_write wrote. */
bool page_is_in_file(const char *path);

#endif
