#include "runtime_config.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define DIGITS "0123456789"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz._" DIGITS

enum { MAX_FILE_SIZE = 1 << 20 };

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* The runtime's host allows comments. */
static const char *skip_blanks(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n");
        if (starts_with(at, "//")) {
            at += strcspn(at, "\n");
        } else if (starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

/* Skips a string, or else one character. */
static const char *skip_token(const char *at)
{
    if (*at != '"')
        return at + 1;
    for (at++; *at && *at != '"'; at++)
        at += at[0] == '\\' && at[1];
    return *at ? at + 1 : at;
}

/* The length of a value that is true, false or a number, with or without quotes; or 0. */
static size_t plain_length(const char *value)
{
    size_t length = strncasecmp(value, "true", strlen("true")) == 0     ? strlen("true")
                    : strncasecmp(value, "false", strlen("false")) == 0 ? strlen("false")
                                                                        : strspn(value, DIGITS);
    return strchr("\",}/ \t\r\n", value[length]) ? length : 0;
}

/* `key` is the start of any token. */
static void add_if_switch(const char *key, char switches[CONFIG_TEXT_SIZE])
{
    if (!starts_with(key, "\"System.") || starts_with(key, "\"System.GC."))
        return;
    const char *name = key + 1;
    size_t name_length = strspn(name, NAME_CHARACTERS);
    const char *colon = name[name_length] == '"' ? skip_blanks(name + name_length + 1) : "";
    if (*colon != ':')
        return;
    const char *value = skip_blanks(colon + 1);
    value += *value == '"';
    size_t length = plain_length(value), size = strlen(switches);
    if (length && size + name_length + length + sizeof " =" <= CONFIG_TEXT_SIZE)
        snprintf(switches + size, CONFIG_TEXT_SIZE - size, "%s%.*s=%.*s", size ? " " : "", (int)name_length,
                 name, (int)length, value);
}

/* The host has already accepted the file, in which only the switches have such names. */
void config_scan(const char *json, char switches[CONFIG_TEXT_SIZE])
{
    switches[0] = '\0';
    for (const char *at = skip_blanks(json); *at; at = skip_blanks(skip_token(at)))
        add_if_switch(at, switches);
}

/* Reading a pipe could wait for ever, or take the program's input. */
void config_read(const char *path, char switches[CONFIG_TEXT_SIZE])
{
    switches[0] = '\0';
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > MAX_FILE_SIZE)
        return;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    char *json = calloc(1, (size_t)status.st_size + 1);
    if (json && read(file, json, (size_t)status.st_size) > 0)
        config_scan(json, switches);
    free(json);
    close(file);
}
