/* Measuring a loader on a file, and checking that it saw the whole script. */
#ifndef INLAY_BENCH_LOADING_H
#define INLAY_BENCH_LOADING_H

#include "loaders.h"
#include "sections.h"

struct loading {
    const struct loader *loader;
    const char *path;
    const inlay_table *table; /* what the file holds */
};

/* Samples of a `struct loading`, each with the allocator as cold as in a new process. */
double loading_milliseconds(void *loading);
double loading_mebibytes(void *loading);

/*
 * The path of the subject's own file if every loader takes it, or else of its table written as XML. The
 * sections share that file until xml_forget, which must come before the next subject.
 */
const char *xml_of(const struct subject *subject);
void xml_forget(void);

#endif
