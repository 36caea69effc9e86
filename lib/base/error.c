#include "base/error.h"

#include <errno.h>
#include <string.h>

/* Only the end of a long path is shown, so that the cause always fits in the message. */
enum { MAX_SHOWN_PATH = 400 };

static size_t print_place(char *out, size_t size, struct place place)
{
    if (!place.file)
        return 0;
    size_t length = strlen(place.file);
    size_t cut = length > MAX_SHOWN_PATH ? length - MAX_SHOWN_PATH : 0;
    char path[MAX_SHOWN_PATH * 2];
    inlay_escape(place.file + cut, path, sizeof path);

    const char *dots = cut ? "..." : "";
    if (place.column)
        return (size_t)snprintf(out, size, "%s%s:%u:%u: ", dots, path, place.line, place.column);
    if (place.line)
        return (size_t)snprintf(out, size, "%s%s:%u: ", dots, path, place.line);
    return (size_t)snprintf(out, size, "%s%s: ", dots, path);
}

void inl_vdescribe(inlay_error *error, inlay_status status, struct place place, const char *format,
                   va_list arguments)
{
    if (!error)
        return;
    char cause[sizeof error->message];
    vsnprintf(cause, sizeof cause, format, arguments);
    error->status = status;
    error->line = place.line;
    error->column = place.column;
    size_t used = print_place(error->message, sizeof error->message, place);
    inlay_escape(cause, error->message + used, sizeof error->message - used);
}

void inl_describe(inlay_error *error, inlay_status status, struct place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    inl_vdescribe(error, status, place, format, arguments);
    va_end(arguments);
}

void inl_describe_errno(inlay_error *error, const char *file, const char *action)
{
    int cause = errno;
    inl_describe(error, INLAY_ERROR_IO, (struct place){.file = file}, "cannot %s: %s", action,
                 strerror(cause));
    errno = cause;
}

void inl_locate(inlay_error *error, struct place place)
{
    if (!error)
        return;
    inlay_error located = {.status = error->status, .line = place.line, .column = place.column};
    size_t used = print_place(located.message, sizeof located.message, place);
    memcpy(located.message + used, error->message,
           strnlen(error->message, sizeof located.message - used - 1));
    *error = located;
}

void inl_warn(const inlay_options *options, struct place place, const char *format, ...)
{
    if (!options || !options->warn)
        return;
    inlay_error warning;
    va_list arguments;
    va_start(arguments, format);
    inl_vdescribe(&warning, INLAY_ERROR_FORMAT, place, format, arguments);
    va_end(arguments);
    options->warn(options->user, &warning);
}

void inl_progress(const inlay_options *options, uint64_t done, uint64_t total)
{
    if (options && options->progress)
        options->progress(options->user, done, total);
}
