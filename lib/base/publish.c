#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NAME_TRIES = 1000, ANY_WRITE = 0222, ANY_READ_WRITE = 0666 };

/* mkstemp would ignore the umask, which a library cannot read without changing it. */
static int create_temporary(struct publication *publication, mode_t mode)
{
    const char *slash = strrchr(publication->target, '/');
    int folder = slash ? (int)(slash - publication->target) + 1 : 0;
    for (int attempt = 0; attempt < MAX_NAME_TRIES; attempt++) {
        publication->temporary.size = 0;
        if (!inl_buffer_printf(&publication->temporary, "%.*s.inlay-%ld-%d.tmp", folder, publication->target,
                               (long)getpid(), attempt))
            return -1;
        int file = open(publication->temporary.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file >= 0 || errno != EEXIST)
            return file;
    }
    return -1;
}

static FILE *open_temporary(struct publication *publication, mode_t mode)
{
    int file = create_temporary(publication, mode);
    if (file < 0)
        return NULL;
    FILE *stream = fdopen(file, "wb");
    if (!stream) {
        close(file);
        unlink(publication->temporary.data);
    }
    return stream;
}

static void release(struct publication *publication)
{
    free(publication->target);
    inl_buffer_free(&publication->temporary);
    *publication = (struct publication){0};
}

inlay_status inl_publish_begin(struct publication *publication, const char *path, bool read_only,
                               inlay_error *error)
{
    *publication = (struct publication){.name = path};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        publication->stream = fopen(path, "wbe");
    } else {
        /* A private file stays private. */
        mode_t mode = exists ? (old.st_mode | S_IWUSR) & ANY_READ_WRITE : ANY_READ_WRITE;
        publication->target = exists ? realpath(path, NULL) : strdup(path);
        if (publication->target)
            publication->stream = open_temporary(publication, read_only ? mode & ~(mode_t)ANY_WRITE : mode);
    }
    if (publication->stream)
        return INLAY_OK;
    inlay_status status = inl_fail_errno(error, path, "write");
    release(publication);
    return status;
}

/* Without the sync, a power cut after the rename could leave neither the old file nor the new one. */
static bool flush(const struct publication *publication)
{
    return fflush(publication->stream) == 0 && !ferror(publication->stream) &&
           (!publication->target || fsync(fileno(publication->stream)) == 0);
}

inlay_status inl_publish_end(struct publication *publication, inlay_status status, inlay_error *error)
{
    if (status == INLAY_OK && !flush(publication))
        status = inl_fail_errno(error, publication->name, "write");
    if (fclose(publication->stream) != 0 && status == INLAY_OK)
        status = inl_fail_errno(error, publication->name, "write");
    if (publication->target) {
        if (status == INLAY_OK && rename(publication->temporary.data, publication->target) != 0)
            status = inl_fail_errno(error, publication->name, "replace");
        if (status != INLAY_OK)
            unlink(publication->temporary.data);
    }
    release(publication);
    return status;
}
