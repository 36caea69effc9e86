#include "report/page/paths.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

bool source_folders_add(struct source_folders *folders, const char *path)
{
    LOCAL_STRINGS(strings);
    /* With the slash, realpath rejects anything but a folder. */
    char *real = realpath(path[0] ? strings_format(strings, "%s/", path) : path, NULL);
    if (!real)
        return false;
    folders->items = memory_grow(folders->items, folders->count, &folders->capacity, sizeof *folders->items);
    folders->items[folders->count++] = text_format("%s%s", real, real[1] ? "/" : "");
    free(real);
    return true;
}

void source_folders_add_current(struct source_folders *folders)
{
    if (source_folders_add(folders, ".") && strcmp(folders->items[folders->count - 1], "/") == 0)
        free(folders->items[--folders->count]);
}

void source_folders_free(struct source_folders *folders)
{
    for (size_t i = 0; i < folders->count; i++)
        free(folders->items[i]);
    free(folders->items);
}

const char *source_folders_below(const struct source_folders *folders, const char *path)
{
    for (size_t i = 0; i < folders->count; i++)
        if (strncmp(path, folders->items[i], strlen(folders->items[i])) == 0)
            return path + strlen(folders->items[i]);
    return NULL;
}

/* A build with several roots calls them /_/, /_1/, /_2/ and so on. */
const char *path_below_build_root(const char *path)
{
    if (strncmp(path, "/_", 2) != 0)
        return NULL;
    const char *end = path + 2 + strspn(path + 2, "0123456789");
    return *end == '/' ? end + 1 : NULL;
}

char *path_with_slashes(const char *path)
{
    char *copy = text_format("%s", path);
    for (char *at = copy; (at = strchr(at, '\\'));)
        *at = '/';
    return copy;
}

/* Whether a path is relative, and never goes up. */
static bool only_descends(const char *path)
{
    LOCAL_STRINGS(strings);
    char *wrapped = path_with_slashes(strings_format(strings, "/%s/", path));
    bool has_drive = isalpha((unsigned char)path[0]) && strncmp(wrapped + 2, ":/", 2) == 0;
    bool descends = wrapped[1] != '/' && !has_drive && !strstr(wrapped, "/../") && !strstr(wrapped, "://");
    free(wrapped);
    return descends;
}

/* The path may lead into one of the folders through a link. */
static char *relative_by_real_folder(const struct source_folders *folders, const char *path)
{
    LOCAL_STRINGS(strings);
    const char *slash = strrchr(path, '/');
    char *folder = slash ? realpath(strings_format(strings, "%.*s/", (int)(slash - path), path), NULL) : NULL;
    if (!folder)
        return NULL;
    const char *rest = source_folders_below(folders, strings_format(strings, "%s%s", folder, slash));
    free(folder);
    return rest && only_descends(rest) ? text_format("%s", rest) : NULL;
}

char *path_relative(const struct source_folders *folders, const char *path)
{
    const char *rests[] = {path, path_below_build_root(path), source_folders_below(folders, path)};
    for (size_t i = 0; i < COUNT_OF(rests); i++)
        if (rests[i] && only_descends(rests[i]))
            return text_format("%s", rests[i]);
    return relative_by_real_folder(folders, path);
}

static char *relative_or_name(const struct source_folders *folders, const char *path)
{
    LOCAL_STRINGS(strings);
    char *relative = path_relative(folders, path);
    return relative ? relative : text_format("%s", basename(strings_keep(strings, path_with_slashes(path))));
}

const char *shown_path(struct shown_paths *paths, const char *path)
{
    LOCAL_STRINGS(strings);
    uint32_t number = dictionary_number(&paths->given, path);
    if (number > paths->shown.count) {
        char *shown = relative_or_name(paths->folders, path);
        while (dictionary_number(&paths->shown, shown) != number)
            shown = text_format("(%u)/%s", number, strings_keep(strings, shown));
        free(shown);
    }
    return number ? paths->shown.texts[number - 1] : NULL;
}

void shown_paths_free(struct shown_paths *paths)
{
    dictionary_free(&paths->given);
    dictionary_free(&paths->shown);
}
