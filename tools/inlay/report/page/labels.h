/* A page's short names for its methods. No two are alike, and none is longer than that needs. */
#ifndef INLAY_REPORT_PAGE_LABELS_H
#define INLAY_REPORT_PAGE_LABELS_H

#include <stdbool.h>

#include "base/strings.h"

/* One after another, the three parts are the label. Any of them may be empty. */
struct page_label {
    const char *owner, *member, *detail;
};

/* The caller frees the array, which has a label for each name. Its texts belong to `strings`. */
struct page_label *labels_choose(struct strings *strings, const char *const *names, size_t count);

#endif
