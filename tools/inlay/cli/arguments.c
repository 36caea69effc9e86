#include "cli/arguments.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { MAX_SECONDS = 1000000 };

const char *cli_program = "inlay";

const struct command *command_named(const struct command_group *groups, const char *name)
{
    for (const struct command_group *group = groups; group->heading; group++)
        for (const struct command *const *command = group->commands; *command; command++)
            if (strcmp((*command)->name, name) == 0)
                return *command;
    return NULL;
}

static const struct given_option *last_given(const struct arguments *arguments, const char *name)
{
    for (size_t i = arguments->option_count; i > 0; i--)
        if (strcmp(arguments->options[i - 1].name, name) == 0)
            return &arguments->options[i - 1];
    return NULL;
}

bool cli_has(const struct arguments *arguments, const char *name)
{
    return last_given(arguments, name) != NULL;
}

const char *cli_value(const struct arguments *arguments, const char *name)
{
    const struct given_option *option = last_given(arguments, name);
    return option ? option->value : NULL;
}

uint64_t cli_number(const struct arguments *arguments, const char *name, uint64_t min, uint64_t max,
                    uint64_t absent)
{
    LOCAL_STRINGS(strings);
    const char *text = cli_value(arguments, name);
    if (!text)
        return absent;

    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (text[0] < '0' || text[0] > '9' || *end || errno || value < min || value > max)
        cli_usage_error(arguments, "--%s takes a decimal number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        name, min, max, escaped(strings, text));
    return value;
}

double cli_seconds(const struct arguments *arguments, const char *name)
{
    LOCAL_STRINGS(strings);
    const char *text = cli_value(arguments, name);
    if (!text)
        return 0;
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (*end || !(seconds > 0 && seconds <= MAX_SECONDS))
        cli_usage_error(arguments, "--%s needs a number of seconds, such as 30 or 0.5, not '%s'", name,
                        escaped(strings, text));
    return seconds;
}

void cli_usage_error(const struct arguments *arguments, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    say_with(format, values);
    va_end(values);
    fprintf(stderr, "Try '%s %s%s--help'.\n", cli_program, arguments ? arguments->command->name : "",
            arguments ? " " : "");
    exit(EXIT_TROUBLE);
}
