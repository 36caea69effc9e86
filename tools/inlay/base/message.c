#include "base/message.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

enum { NOT_SHOWN = -1 };
static int percent_shown = NOT_SHOWN;
static bool is_message_shown;

void progress_erase(void)
{
    if (is_message_shown)
        fputs("\r\033[K", stderr);
    is_message_shown = false;
    if (percent_shown == NOT_SHOWN)
        return;
    fputs("\r          \r", stderr);
    percent_shown = NOT_SHOWN;
}

void progress_show(void *user, uint64_t done, uint64_t total)
{
    (void)user;
    if (done >= total) {
        progress_erase();
        return;
    }
    int percent = (int)(100.0 * (double)done / (double)total);
    if (percent != percent_shown)
        fprintf(stderr, "\rinlay: %2d%%", percent);
    percent_shown = percent;
}

void progress_say(const char *format, ...)
{
    enum { SECONDS_BETWEEN_LINES = 20 };
    static double last_line;
    va_list values;
    va_start(values, format);
    if (isatty(STDERR_FILENO)) {
        progress_erase();
        fputs("inlay: ", stderr);
        vfprintf(stderr, format, values);
        is_message_shown = true;
    } else if (last_line == 0) {
        last_line = clock_seconds();
    } else if (clock_seconds() - last_line > SECONDS_BETWEEN_LINES) {
        say_with(format, values);
        last_line = clock_seconds();
    }
    va_end(values);
}

void say_with(const char *format, va_list values)
{
    progress_erase();
    fputs("inlay: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void say(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say_with(format, values);
    va_end(values);
}

void say_error(const char *label, const inlay_error *error)
{
    char place[sizeof ":4294967295:4294967295: "];
    int length = snprintf(place, sizeof place, ":%" PRIu32 ":%" PRIu32 ": ", error->line, error->column);
    const char *found = strstr(error->message, place);
    if (!found) {
        say("%s%s", label, error->message);
        return;
    }
    /* The place comes first, where editors look for it. */
    const char *cause = found + length;
    progress_erase();
    fprintf(stderr, "%.*s%s%s\n", (int)(cause - error->message), error->message, label, cause);
}

void say_warning(void *user, const inlay_error *warning)
{
    (void)user;
    say_error("warning: ", warning);
}

void notes_add(struct notes *notes, const char *format, ...)
{
    struct text_stream line;
    va_list values;
    va_start(values, format);
    vfprintf(text_stream_open(&line), format, values);
    va_end(values);
    strings_keep(&notes->lines, text_stream_close(&line));
}

void say_notes(struct notes *notes)
{
    for (size_t i = 0; i < notes->lines.count; i++)
        say("%s", notes->lines.items[i]);
    strings_free(&notes->lines);
}

void describe_failure(inlay_error *error, const char *format, ...)
{
    *error = (inlay_error){.status = INLAY_ERROR_IO};
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

void describe_file_failure(inlay_error *error, const char *action, const char *path)
{
    LOCAL_STRINGS(strings);
    int cause = errno;
    describe_failure(error, "cannot %s %s: %s", action, escaped(strings, path), strerror(cause));
}
