/* Messages on standard error, and errors that are returned to a caller. Pass users' text through escaped().
 */
#ifndef INLAY_BASE_MESSAGE_H
#define INLAY_BASE_MESSAGE_H

#include <stdarg.h>

#include "base/text.h"

/* Prints "inlay: ", the message and a newline. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);
void say_with(const char *format, va_list values) PRINTF_LIKE(1, 0);

/* Prints an error or a warning, with a label such as "warning: " after its place. */
void say_error(const char *label, const inlay_error *error);

/* Prints a warning of the library's. It fits inlay_options. */
void say_warning(void *user, const inlay_error *warning);

/* Messages that a function hands back, for a command to print. Starts as {0}. */
struct notes {
    struct strings lines;
};

void notes_add(struct notes *notes, const char *format, ...) PRINTF_LIKE(2, 3);

/* Prints each note as a message, and frees them. */
void say_notes(struct notes *notes);

/* Describes a failure in `error`, and gives false for the caller to return. */
#define fail(error, ...) (describe_failure(error, __VA_ARGS__), false)
void describe_failure(inlay_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same for "cannot ACTION PATH: CAUSE", where errno has the cause. */
#define fail_on_file(error, action, path) (describe_file_failure(error, action, path), false)
void describe_file_failure(inlay_error *error, const char *action, const char *path);

/* Shows a percentage on the terminal's last line, which every message erases first. It fits inlay_options. */
void progress_show(void *user, uint64_t done, uint64_t total);

/* Shows a message in the same place. If there is no terminal, it prints one now and then. */
void progress_say(const char *format, ...) PRINTF_LIKE(1, 2);

void progress_erase(void);

#endif
