/*
 * An owner for the short-lived strings of a message or a report. A function that takes one as its first
 * argument returns text that lasts until that owner is freed.
 */
#ifndef INLAY_BASE_STRINGS_H
#define INLAY_BASE_STRINGS_H

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* Starts as {0}. */
struct strings {
    char **items;
    size_t count, capacity;
};

/* Declares an owner that is freed at the end of the block, however that is left. */
#define LOCAL_STRINGS(name) struct strings name[1] __attribute__((cleanup(strings_free_local))) = {{0}}

/* Takes over allocated text, which may be NULL, and returns it. */
const char *strings_keep(struct strings *strings, char *text);

/* Like sprintf. */
const char *strings_format(struct strings *strings, const char *format, ...) PRINTF_LIKE(2, 3);

/* Like vsprintf, into memory that the caller frees. */
char *format_values(const char *format, va_list values) PRINTF_LIKE(1, 0);

void strings_free(struct strings *strings);

static inline void strings_free_local(struct strings (*local)[1])
{
    strings_free(*local);
}

#endif
