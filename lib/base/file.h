/* Getting a file's bytes, and publishing a file by rename. */
#ifndef INLAY_BASE_FILE_H
#define INLAY_BASE_FILE_H

#include "base/buffer.h"

/* A whole file in memory. Starts as {0}. */
struct contents {
    const char *data;
    size_t size;
    enum { CONTENTS_BORROWED, CONTENTS_ALLOCATED, CONTENTS_MAPPED } owner;
};

/* Maps a regular file, unless `copy` is set; reads anything else. */
inlay_status inl_contents_open(struct contents *contents, const char *path, bool copy, inlay_error *error);
inlay_status inl_contents_read(struct contents *contents, FILE *stream, const char *name, inlay_error *error);
void inl_contents_release(struct contents *contents);

/* A file being written under a temporary name. */
struct publication {
    FILE *stream;
    const char *name; /* as the caller gave it, for messages */
    char *target;     /* with links followed; NULL for a device or pipe, which is written directly */
    struct buffer temporary;
};

inlay_status inl_publish_begin(struct publication *publication, const char *path, bool read_only,
                               inlay_error *error);

/* Renames the file into place if `status` is INLAY_OK, and removes it otherwise. Gives the final status. */
inlay_status inl_publish_end(struct publication *publication, inlay_status status, inlay_error *error);

#endif
