#include "run/processes.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

enum { LABEL_SIZE = 200 };

static FILE *open_process_file(pid_t pid, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, name);
    return fopen(path, "re");
}

char *process_variable(pid_t pid, const char *name)
{
    FILE *entries = open_process_file(pid, "environ");
    if (!entries)
        return NULL;
    char *entry = NULL, *value = NULL;
    size_t capacity = 0, length = strlen(name);
    while (!value && getdelim(&entry, &capacity, '\0', entries) > 0)
        if (strncmp(entry, name, length) == 0 && entry[length] == '=')
            value = text_format("%s", entry + length + 1);
    free(entry);
    fclose(entries);
    return value;
}

char *process_open_file(pid_t pid, const char *pattern)
{
    LOCAL_STRINGS(strings);
    DIR *files = opendir(strings_format(strings, "/proc/%d/fd", pid));
    char *found = NULL;
    for (const struct dirent *entry; files && !found && (entry = readdir(files));) {
        char path[PATH_MAX] = "";
        if (readlinkat(dirfd(files), entry->d_name, path, sizeof path - 1) > 0 &&
            fnmatch(pattern, path, 0) == 0)
            found = text_format("%s", path);
    }
    if (files)
        closedir(files);
    return found;
}

const char *process_label(struct strings *strings, pid_t pid)
{
    char words[LABEL_SIZE + 1] = "";
    FILE *file = open_process_file(pid, "cmdline");
    size_t size = file ? fread(words, 1, LABEL_SIZE, file) : 0;
    for (size_t i = 0; i + 1 < size; i++)
        if (!words[i])
            words[i] = ' ';
    if (file)
        fclose(file);
    return escaped(strings, words);
}

bool process_has_ended(pid_t pid)
{
    LOCAL_STRINGS(strings);
    /* A zombie still has its number, but no command line. */
    return !process_label(strings, pid)[0];
}

pid_t *processes_with_variable(const char *name, const char *value, size_t *count)
{
    pid_t *found = NULL;
    size_t capacity = 0;
    *count = 0;
    DIR *all = opendir("/proc");
    for (const struct dirent *entry; all && (entry = readdir(all));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        char *own = pid > 0 ? process_variable(pid, name) : NULL;
        if (own && strcmp(own, value) == 0) {
            found = memory_grow(found, *count, &capacity, sizeof pid);
            found[(*count)++] = pid;
        }
        free(own);
    }
    if (all)
        closedir(all);
    return found;
}
