/* Splitting what a program prints into lines, and those into words, values and marks. */
#ifndef INLAY_SEARCH_OUTPUT_TOKENS_H
#define INLAY_SEARCH_OUTPUT_TOKENS_H

#include <stdint.h>

#include "search/output/measurements.h"

/* Stands in a text for each character of a number that is known to be a measurement. */
#define MEASURED_BYTE '\032'

struct token {
    enum token_kind {
        TOKEN_MARK, /* one character of punctuation */
        TOKEN_WORD,
        TOKEN_VALUE, /* a number with its unit, or an identifier that has a digit or could be hexadecimal */
        TOKEN_DATE,  /* or a time of day */
        TOKEN_MEASURED
    } kind;
    const char *start;
    uint32_t length;
    struct unit unit; /* with which it ends */
};

/* Starts with only the first two members set. The text has a NUL after it, or is NULL if its size is 0. */
struct line_reader {
    const char *text;
    size_t size;

    /* The current line. */
    const char *start, *end;
    struct token *tokens;
    size_t count, capacity;
    uint64_t shape; /* the same for lines that differ only in their values */
    bool has_value;

    size_t next;
    bool met_benchmark; /* there was a report or a table of BenchmarkDotNet's */
    bool is_in_report;
    uint64_t measured_columns; /* in such a table, a bit for each column that is a statistic */
};

/*
 * Moves to the next line that could hold a result, which BenchmarkDotNet's own lines cannot. At the end it
 * frees the tokens and returns false.
 */
bool line_read(struct line_reader *reader);

#endif
