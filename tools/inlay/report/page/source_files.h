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

/* Goes through the lines of content that is UTF-8, or UTF-16 with a byte-order mark. */
struct source_lines {
    uint64_t number;         /* of the current line, from 1 */
    const char *start, *end; /* its text, in UTF-8 and without its line ending */
    const char *rest, *limit;
    char *decoded;
};

struct source_lines source_lines_begin(const char *content, size_t size);

/* Moves to the next line, or at first to line 1. Returns false after the last. */
bool source_lines_next(struct source_lines *lines);

void source_lines_free(struct source_lines *lines);

#endif
