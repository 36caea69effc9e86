#include "base/contents.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { READ_SIZE = 1 << 16 };

static inlay_status read_all(struct buffer *bytes, FILE *stream, const char *name, inlay_error *error)
{
    while (!feof(stream)) {
        char *room = inl_buffer_extend(bytes, READ_SIZE);
        if (!room)
            return inl_fail_at(error, INLAY_ERROR_MEMORY, (struct place){.file = name}, "out of memory");
        bytes->size -= READ_SIZE - fread(room, 1, READ_SIZE, stream);
        /* A host's signal handlers may interrupt a read from a pipe. */
        if (ferror(stream) && errno != EINTR)
            return inl_fail_errno(error, name, "read");
        if (ferror(stream))
            clearerr(stream);
    }
    return INLAY_OK;
}

inlay_status inl_contents_read(struct contents *contents, FILE *stream, const char *name, inlay_error *error)
{
    struct buffer bytes = {0};
    inlay_status status = read_all(&bytes, stream, name, error);
    if (status == INLAY_OK)
        *contents = (struct contents){bytes.data, bytes.size, CONTENTS_ALLOCATED};
    else
        inl_buffer_free(&bytes);
    return status;
}

static inlay_status map_file(struct contents *contents, int file, size_t size, const char *path,
                             inlay_error *error)
{
    void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (data == MAP_FAILED)
        return inl_fail_errno(error, path, "map");
    *contents = (struct contents){data, size, CONTENTS_MAPPED};
    return INLAY_OK;
}

inlay_status inl_contents_open(struct contents *contents, const char *path, bool copy, inlay_error *error)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return inl_fail_errno(error, path, "open");
    struct stat about;
    bool mappable = !copy && fstat(fileno(stream), &about) == 0 && S_ISREG(about.st_mode) &&
                    about.st_size > 0 && (uintmax_t)about.st_size <= SIZE_MAX;
    inlay_status status = mappable ? map_file(contents, fileno(stream), (size_t)about.st_size, path, error)
                                   : inl_contents_read(contents, stream, path, error);
    fclose(stream);
    return status;
}

void inl_contents_release(struct contents *contents)
{
    if (contents->owner == CONTENTS_MAPPED)
        munmap((void *)contents->data, contents->size);
    else if (contents->owner == CONTENTS_ALLOCATED)
        free((void *)contents->data);
    *contents = (struct contents){0};
}
