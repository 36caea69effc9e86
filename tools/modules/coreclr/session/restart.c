#include "restart.h"

#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "coreclr/terms.h"

/*
 * What `print` writes, as a list of the words that it ends with NULs; or NULL. The list ends in NULL, and one
 * `free` releases it with its words.
 */
static char **list_of(void (*print)(FILE *out))
{
    char *text = NULL;
    size_t size = 0, count = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return NULL;
    print(out);
    bool is_whole = fclose(out) == 0 && size > 0;
    for (size_t i = 0; is_whole && i < size; i++)
        count += text[i] == '\0';
    char **list = is_whole ? calloc(1, (count + 1) * sizeof *list + size) : NULL;
    char *word = list ? memcpy(list + count + 1, text, size) : NULL;
    for (size_t i = 0; word && i < count; i++, word += strlen(word) + 1)
        list[i] = word;
    free(text);
    return list;
}

static void print_command_line(FILE *out)
{
    FILE *file = fopen("/proc/self/cmdline", "re");
    if (!file)
        return;
    for (int byte; (byte = fgetc(file)) != EOF;)
        fputc(byte, out);
    fclose(file);
}

static bool has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool has_other_values(void)
{
    char **entry = environ;
    while (*entry && !has_prefix(*entry, OTHER_VALUE_PREFIX))
        entry++;
    return *entry != NULL;
}

/* Prints an entry of the environment, with each variable and its other value in each other's places. */
static void print_swapped(FILE *out, const char *entry)
{
    int length = (int)strcspn(entry, "=");
    const char *value = entry + length + (entry[length] == '=');
    char name[NAME_MAX];
    if (!has_prefix(entry, OTHER_VALUE_PREFIX)) {
        snprintf(name, sizeof name, OTHER_VALUE_PREFIX "%.*s", length, entry);
        if (!getenv(name))
            fprintf(out, "%s%c", entry, '\0');
        return;
    }
    snprintf(name, sizeof name, "%.*s", length, entry);
    const char *plain_name = name + strlen(OTHER_VALUE_PREFIX), *plain_value = getenv(plain_name);
    fprintf(out, "%s=%s%c", name, plain_value ? plain_value : "", '\0');
    if (value[0])
        fprintf(out, "%s=%s%c", plain_name, value, '\0');
}

static void print_swapped_environment(FILE *out)
{
    for (char **entry = environ; *entry; entry++)
        if (!has_prefix(*entry, SWAPPED_VARIABLE "="))
            print_swapped(out, *entry);
    if (!getenv(SWAPPED_VARIABLE))
        fprintf(out, SWAPPED_VARIABLE "=1%c", '\0');
}

/* The new runtime gives its socket the same name, and could not bind it. */
static void remove_diagnostics_socket(void)
{
    char pattern[PATH_MAX];
    const char *folder = getenv("TMPDIR");
    snprintf(pattern, sizeof pattern, "%s/dotnet-diagnostic-%d-*-socket",
             folder && folder[0] ? folder : "/tmp", getpid());
    glob_t found;
    if (glob(pattern, GLOB_NOSORT, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++)
        unlink(found.gl_pathv[i]);
    globfree(&found);
}

void restart_unless_settings_suit(bool wants_settings_of_run)
{
    bool has_settings_of_run = !getenv(SWAPPED_VARIABLE);
    if (has_settings_of_run == wants_settings_of_run || !has_other_values())
        return;
    char program[PATH_MAX] = "";
    char **arguments = list_of(print_command_line), **environment = list_of(print_swapped_environment);
    if (arguments && environment && readlink("/proc/self/exe", program, sizeof program - 1) > 0) {
        remove_diagnostics_socket();
        execve(program, arguments, environment);
    }
    free(arguments);
    free(environment);
}
