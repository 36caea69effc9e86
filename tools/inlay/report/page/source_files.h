/* Reading a source file that a script names. A script may come from anyone, and may name any file. */
#ifndef INLAY_REPORT_PAGE_SOURCE_FILES_H
#define INLAY_REPORT_PAGE_SOURCE_FILES_H

#include "report/page/paths.h"

struct source_text {
    char *content; /* the caller frees it; NULL if there is a fault */
    size_t size;
    const char *fault; /* ends a sentence about the file */
};

/*
 * Reads only below the folders, wherever links lead. If there is a checksum, the text must match it, and the
 * file is also found if its tree has been moved into one of the folders.
 */
struct source_text source_file_read(const struct source_folders *folders, const char *path,
                                    const char *checksum);

#endif
