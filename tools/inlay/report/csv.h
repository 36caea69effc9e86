/* The one CSV writer. It quotes as RFC 4180 does, and ends rows with a newline. */
#ifndef INLAY_REPORT_CSV_H
#define INLAY_REPORT_CSV_H

#include "inlay.h"

/* Starts with only `out` set. */
struct csv {
    FILE *out;
    bool follows_cell;
};

/*
 * Users' text, escaped as in every other output. Text that a spreadsheet would take for a formula or a number
 * gets an apostrophe before it, and so does text that starts with one. NULL is an empty cell.
 */
void csv_text(struct csv *csv, const char *text);

/* A column's name, or another word of our own that needs no quotes. */
void csv_word(struct csv *csv, const char *word);

void csv_bool(struct csv *csv, bool value);
void csv_integer(struct csv *csv, int64_t value);
void csv_integer_or_empty(struct csv *csv, bool known, int64_t value);
void csv_end_row(struct csv *csv);

#endif
