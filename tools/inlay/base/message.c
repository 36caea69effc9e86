/* Everything that goes to standard error, and the ways to give up. */
#include "cli/frame.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_SHOWN = -1 };
static int percent_shown = NOT_SHOWN;

void progress_erase(void)
{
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

static CLI_PRINTF(1, 0) void say(const char *format, va_list values)
{
    progress_erase();
    fputs("inlay: ", stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void cli_say(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
}

void cli_die(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    exit(EXIT_TROUBLE);
}

void cli_usage_error(const struct arguments *arguments, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say(format, values);
    va_end(values);
    fprintf(stderr, "Try '" CLI_PROGRAM " %s%s--help'.\n", arguments ? arguments->command->name : "",
            arguments ? " " : "");
    exit(EXIT_TROUBLE);
}

void cli_report(const char *label, const inlay_error *error)
{
    char place[sizeof ":4294967295:4294967295: "];
    int length = snprintf(place, sizeof place, ":%" PRIu32 ":%" PRIu32 ": ", error->line, error->column);
    const char *found = strstr(error->message, place);
    if (!found) {
        cli_say("%s%s", label, error->message);
        return;
    }
    /* The place comes first, where editors look for it. */
    const char *cause = found + length;
    progress_erase();
    fprintf(stderr, "%.*s%s%s\n", (int)(cause - error->message), error->message, label, cause);
}

void cli_must(inlay_status status, const inlay_error *error)
{
    if (status == INLAY_OK)
        return;
    cli_report("", error);
    exit(EXIT_TROUBLE);
}

void cli_flush(void)
{
    if (fflush(stdout) != 0)
        cli_die("cannot write to standard output: %s", strerror(errno));
    if (ferror(stdout))
        cli_die("cannot write to standard output");
}
