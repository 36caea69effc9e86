/* The page is passed to other people, so it shows no absolute path: one would tell them who built it, and
 * where. */
#ifndef INLAY_REPORT_PAGE_PATHS_H
#define INLAY_REPORT_PAGE_PATHS_H

#include <stdbool.h>

#include "report/page/dictionary.h"

/* The folders that paths are relative to, and that source text may be read from. Starts as {0}. */
struct source_folders {
    char **items; /* real paths that end in a slash */
    size_t count, capacity;
};

/* Returns false, with errno set, if it is not a folder. */
bool source_folders_add(struct source_folders *folders, const char *path);

/* Does nothing at the root, where a container often starts, since every file is below that. */
void source_folders_add_current(struct source_folders *folders);

void source_folders_free(struct source_folders *folders);

/* The rest of an absolute path after the first folder that it starts with, or NULL. */
const char *source_folders_below(const struct source_folders *folders, const char *path);

/* The rest of a path such as "/_/src/App.cs", in which a deterministic build hides its folder; or NULL. */
const char *path_below_build_root(const char *path);

/* With slashes for backslashes, since the program may have been built on Windows. The caller frees it. */
char *path_with_slashes(const char *path);

/* A relative path to a file below one of the folders, or NULL. The caller frees it. */
char *path_relative(const struct source_folders *folders, const char *path);

/* Starts with only `folders` set. */
struct shown_paths {
    const struct source_folders *folders;
    struct dictionary given, shown; /* a path has the same number in both */
};

/*
 * What the page shows for a path: a relative one if there is one, and else the file's name. Different paths
 * stay different. NULL gives NULL. The result lasts until shown_paths_free.
 */
const char *shown_path(struct shown_paths *paths, const char *path);

void shown_paths_free(struct shown_paths *paths);

#endif
