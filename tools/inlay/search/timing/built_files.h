/*
 * The files that two builds wrote. Both sides write to the same places, and a program finds its libraries by
 * their paths. So each side's files are kept, and are put back before that side runs.
 */
#ifndef INLAY_SEARCH_TIMING_BUILT_FILES_H
#define INLAY_SEARCH_TIMING_BUILT_FILES_H

#include "base/keyed.h"
#include "base/strings.h"
#include "compare/pairing.h"

struct built_file {
    const char *path; /* real, and relative if it is below the current folder */
    bool is_object;   /* it is only a step towards a program */
    struct built_version {
        bool exists;
        uint64_t size; /* of its code; or if it is not ELF, of the whole file */
        uint64_t key;  /* of its content */
        const char *copy;
    } versions[SIDES];
};

/* Starts with only the first group of members set. */
struct built_files {
    const char *const *places; /* files, and folders to search for ELF files; ends in NULL */
    bool has_named_places;     /* they are the user's choice */
    bool keeps_copies;

    struct built_file *items;
    size_t count, capacity;
    struct keyed *stamps; /* of the files as they were before a build */
    size_t stamp_count, stamp_capacity;
    enum side in_place; /* NEW if any file may be of that side */
    char *folder;
    struct strings texts;
};

/* Call these around each build, to find what it wrote. */
void built_files_before(struct built_files *files);
bool built_files_after(struct built_files *files, enum side side, inlay_error *error);

/* Drops the objects if anything was linked, and the files that are the same on both sides. */
void built_files_keep_differing(struct built_files *files);

/* Whether some program or library has a version of each side, so that there is something to put back. */
bool built_files_can_swap(const struct built_files *files);

bool built_files_put_back(struct built_files *files, enum side side, inlay_error *error);

uint64_t built_files_size(const struct built_files *files, enum side side);

void built_files_free(struct built_files *files);

#endif
