/*
 * How a source file enters an id, without the folders that differ between checkouts.
 *
 * A file's *label* is its name. Where a script has several files of one name, it lists the end of each one's
 * path that tells it apart, and that is the label. The id of a root or of a static function is an odd hash
 * combined with the label's *tag*, which makes it even. No compiler knows the other files of a build, so the
 * command exchanges the tags afterwards.
 */
#ifndef INLAY_LLVM_FILE_TAGS_H
#define INLAY_LLVM_FILE_TAGS_H

#include <stdio.h>
#include <string.h>

#include "inlay.h"

/* On the script, followed by a file's name: the labels of the files that have it, each ending a line. */
#define KEY_NAMESAKES_PREFIX "files-named:"

static inline const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Whether a path ends in these whole components. */
static inline bool file_path_ends_in(const char *path, const char *end, size_t size)
{
    size_t length = strlen(path);
    return size <= length && memcmp(path + length - size, end, size) == 0 &&
           (size == length || path[length - size - 1] == '/');
}

/* The labels that a script lists for the files that are named like this one, or NULL. The script may be NULL.
 */
static inline const char *file_namesakes(const inlay_table *script, const char *path)
{
    char key[sizeof KEY_NAMESAKES_PREFIX + FILENAME_MAX];
    snprintf(key, sizeof key, KEY_NAMESAKES_PREFIX "%s", file_name(path));
    return script ? inlay_node_value(script, INLAY_SCRIPT, key) : NULL;
}

/* The result points into the path. `namesakes` may be NULL. */
static inline const char *file_label(const char *path, const char *namesakes)
{
    const char *label = file_name(path);
    for (const char *line = namesakes; line && *line;) {
        size_t size = strcspn(line, "\n");
        if (size > strlen(label) && file_path_ends_in(path, line, size))
            label = path + strlen(path) - size;
        line += size + (line[size] != '\0');
    }
    return label;
}

/* FNV-1a, made odd. */
static inline uint64_t file_tag(const char *label)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (; *label; label++)
        hash = (hash ^ (unsigned char)*label) * 0x100000001b3;
    return hash << 1 | 1;
}

static inline bool id_has_file_tag(uint64_t id)
{
    return id != 0 && id % 2 == 0;
}

#endif
