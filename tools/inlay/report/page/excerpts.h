/* The lines of source text around a page's calls, methods and sampled lines. */
#ifndef INLAY_REPORT_PAGE_EXCERPTS_H
#define INLAY_REPORT_PAGE_EXCERPTS_H

#include "report/page/writer.h"

/* What became of the files that the parts of a page name. Starts as {0}. */
struct source_notes {
    struct dictionary paths, faults;
    size_t unread, unchecked;
};

/* Says how many files the page has lines of, and frees the notes. */
void source_notes_finish(struct source_notes *notes);

/*
 * Reads the files that the new script names below the folders, and adds the member `sources` to the object
 * that is open. It warns of those that it could not read.
 */
void excerpts_add(struct page_writer *writer);

/*
 * Adds an array of [number, indentation, text] for the lines of a file's content that are near the wanted
 * ones. The keys of `wanted` are line numbers, in ascending order. The content is UTF-8, or UTF-16 with a
 * byte-order mark.
 */
void excerpts_add_lines(struct json *json, const char *content, size_t size, const struct keyed *wanted,
                        size_t count);

#endif
