/* The distinct methods of a page's roots and calls. The page knows a method by its number here. */
#ifndef INLAY_REPORT_PAGE_METHODS_H
#define INLAY_REPORT_PAGE_METHODS_H

#include "report/page/forest.h"
#include "report/page/labels.h"

struct page_method {
    const struct page_node *first;
    inlay_entry entry;    /* if it has no name, it gets its token or id as one */
    const char *assembly; /* or NULL */
    struct page_label label;
    uint64_t overload; /* its key_of_overload */
};

struct page_methods {
    struct page_method *items;
    size_t count, capacity;
    uint32_t *of_place;
    struct strings texts;
};

/* The forest must outlive the result. */
struct page_methods page_methods_find(const struct page_forest *forest);
void page_methods_free(struct page_methods *methods);

#endif
