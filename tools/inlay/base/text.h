/* Making the text of messages and reports. */
#ifndef INLAY_BASE_TEXT_H
#define INLAY_BASE_TEXT_H

#include "base/strings.h"
#include "inlay.h"

/* Like sprintf, into memory that the caller frees. */
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* A stream that prints into memory. Closing it gives the text, which the caller frees. */
struct text_stream {
    FILE *stream;
    char *text;
    size_t size;
};

FILE *text_stream_open(struct text_stream *text);
char *text_stream_close(struct text_stream *text);

/* Users' text with anything that a terminal would obey written as \xNN. */
const char *escaped(struct strings *strings, const char *text);

/* Prints the same. */
void print_escaped(FILE *out, const char *text);

/* A word as a shell would read it back, in quotes if it needs them. It is escaped. */
const char *shell_word(struct strings *strings, const char *word);

/* The same for a list of words that ends in NULL. The caller frees the result. */
char *shell_words(char *const *words);

enum { LINE_WIDTH = 80 };

/* Ends a line that has `column` characters so far with `text`, wrapped to start at `margin`. */
void print_wrapped(FILE *out, int column, int margin, const char *text);

/* A count with its noun: "1 call", "3 calls", "2 processes". */
const char *counted(struct strings *strings, uint64_t count, const char *noun);

/* Whether to colour this stream: it is a terminal, and NO_COLOR is unset or empty. */
bool text_wants_colour(FILE *out);

#endif
