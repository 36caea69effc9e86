/* Getting a file's bytes, by mapping or reading it. */
#ifndef INLAY_BASE_CONTENTS_H
#define INLAY_BASE_CONTENTS_H

#include "base/buffer.h"
#include "base/error.h"

/* A whole file in memory. Starts as {0}. */
struct contents {
    const char *data;
    size_t size;
    enum { CONTENTS_BORROWED, CONTENTS_ALLOCATED, CONTENTS_MAPPED } owner;
};

/* Maps the file if it is a regular one and `copy` is not set. Otherwise it reads the file. */
inlay_status inl_contents_open(struct contents *contents, const char *path, bool copy, inlay_error *error);
inlay_status inl_contents_read(struct contents *contents, FILE *stream, const char *name, inlay_error *error);
void inl_contents_release(struct contents *contents);

#endif
