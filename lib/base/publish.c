/*
 * The content is written to a *draft*: a file in the target's folder that has no name, so the kernel removes
 * it if the process dies. A finished draft is linked to the target's name. Linking cannot replace a file, so
 * a replacement is linked to a temporary name and renamed. A draft that cannot be linked is copied instead.
 */
#include "base/publish.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/guarded_write.h"
#include "base/permissions.h"

enum { MAX_NAME_TRIES = 1000, MAX_LINKS = 40, COPY_SIZE = 1 << 16 };
enum { ANY_WRITE = 0222, ANY_READ_WRITE = 0666, OWNER_READ_WRITE = 0600 };

struct publication {
    const char *path; /* as the caller gave it, for messages */
    file_writer *writer;
    void *user;
    bool replaces;
    struct stat old;         /* the file that is replaced */
    mode_t creation_mode;    /* before the umask */
    char *target;            /* the path with symbolic links followed */
    struct buffer temporary; /* the last temporary name that was tried */
    int draft;
};

/* ---- Names --------------------------------------------------------------------------------------- */

/* Includes the last slash. */
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* realpath rejects a link whose target does not exist yet. The caller frees the result. */
static char *follow_dangling_links(const char *path)
{
    char *current = strdup(path);
    for (int links = 0; current && links < MAX_LINKS; links++) {
        char next[PATH_MAX];
        ssize_t length = readlink(current, next, sizeof next);
        if (length <= 0)
            break;
        struct buffer joined = {0};
        inl_buffer_printf(&joined, "%.*s%.*s", next[0] == '/' ? 0 : folder_length(current), current,
                          (int)length, next);
        free(current);
        current = joined.data;
    }
    return current;
}

/* Tries temporary names until `create` does not find one taken. Returns its result, or -1 and an errno. */
static int with_temporary_name(struct publication *publication,
                               int (*create)(const struct publication *publication, const char *name))
{
    for (int attempt = 0; attempt < MAX_NAME_TRIES; attempt++) {
        publication->temporary.size = 0;
        if (!inl_buffer_printf(&publication->temporary, "%.*s.inlay-%ld-%d.tmp",
                               folder_length(publication->target), publication->target, (long)getpid(),
                               attempt))
            return -1;
        int result = create(publication, publication->temporary.data);
        if (result >= 0 || errno != EEXIST)
            return result;
    }
    return -1;
}

/* Preserves errno. */
static void remove_temporary(const struct publication *publication)
{
    int cause = errno;
    unlink(publication->temporary.data);
    errno = cause;
}

/* No signal may end the process while a temporary name exists. Returns the mask to restore. */
static sigset_t block_all_signals(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    return before;
}

/* ---- Writing the draft --------------------------------------------------------------------------- */

/* mkstemp would ignore the umask, which a library cannot read without changing it. */
static int create_file(const struct publication *publication, const char *name)
{
    return open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, publication->creation_mode);
}

static int create_draft(struct publication *publication)
{
#ifdef O_TMPFILE
    struct buffer folder = {0};
    if (!inl_buffer_printf(&folder, "%.*s.", folder_length(publication->target), publication->target))
        return -1;
    int linkable = open(folder.data, O_TMPFILE | O_RDWR | O_CLOEXEC, publication->creation_mode);
    inl_buffer_free(&folder);
    if (linkable >= 0)
        return linkable;
#endif
    sigset_t before = block_all_signals();
    int file = with_temporary_name(publication, create_file);
    if (file >= 0)
        remove_temporary(publication);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return file;
}

/* Runs the caller's function, and checks that all it wrote has left the stream. */
static inlay_status fill(const struct publication *publication, FILE *stream, inlay_error *error)
{
    inlay_error reported = {0};
    errno = 0;
    inlay_status status = publication->writer(publication->user, stream, &reported);
    if (status == INLAY_OK && (fflush(stream) != 0 || ferror(stream)))
        status = INLAY_ERROR_IO;
    else if (status == INLAY_OK)
        return INLAY_OK;

    if (status == INLAY_ERROR_IO && errno == 0)
        errno = EIO;
    if (!reported.message[0] && status == INLAY_ERROR_IO)
        inl_describe_errno(&reported, publication->path, "write");
    else if (!reported.message[0])
        inl_describe(&reported, status, (struct place){.file = publication->path}, "cannot write: %s",
                     status == INLAY_ERROR_MEMORY ? "out of memory" : "the content could not be produced");
    reported.status = status;
    if (error)
        *error = reported;
    return status;
}

/* ---- Putting it in place ------------------------------------------------------------------------- */

/* Without the sync, a power cut after the rename could leave neither the old file nor the new one. */
static inlay_status prepare_to_replace(const struct publication *publication, int file, inlay_error *error)
{
    if (!publication->replaces)
        return INLAY_OK;
    if (!inl_copy_permissions(file, publication->target, &publication->old))
        return inl_fail_errno(error, publication->path, "keep its permissions");
    return fsync(file) == 0 ? INLAY_OK : inl_fail_errno(error, publication->path, "write");
}

/* This goes through /proc, because linking a descriptor directly needs a privilege before Linux 6.10. */
static int link_draft(const struct publication *publication, const char *name)
{
    char source[sizeof "/proc/thread-self/fd/2147483647"];
    snprintf(source, sizeof source, "/proc/thread-self/fd/%d", publication->draft);
    return linkat(AT_FDCWD, source, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
}

static bool copy_bytes(int from, int to)
{
    char *block = malloc(COPY_SIZE);
    if (!block)
        return false;
    off_t offset = 0;
    ssize_t size;
    while ((size = pread(from, block, COPY_SIZE, offset)) > 0 &&
           inl_write_all(to, block, (size_t)size) == (size_t)size)
        offset += size;
    free(block);
    return size == 0;
}

/* Leaves a temporary file only if it succeeds. */
static inlay_status copy_draft_to_temporary(struct publication *publication, inlay_error *error)
{
    int file = with_temporary_name(publication, create_file);
    if (file < 0)
        return inl_fail_errno(error, publication->path, "write");
    inlay_status status = copy_bytes(publication->draft, file)
                              ? prepare_to_replace(publication, file, error)
                              : inl_fail_errno(error, publication->path, "write");
    if (close(file) != 0 && status == INLAY_OK)
        status = inl_fail_errno(error, publication->path, "write");
    if (status != INLAY_OK)
        remove_temporary(publication);
    return status;
}

static inlay_status put_in_place(struct publication *publication, inlay_error *error)
{
    if (!publication->replaces && link_draft(publication, publication->target) == 0)
        return INLAY_OK;
    INL_TRY(prepare_to_replace(publication, publication->draft, error));

    sigset_t before = block_all_signals();
    inlay_status status = INLAY_OK;
    if (with_temporary_name(publication, link_draft) != 0)
        status = copy_draft_to_temporary(publication, error);
    if (status == INLAY_OK && rename(publication->temporary.data, publication->target) != 0) {
        status = inl_fail_errno(error, publication->path, "replace");
        remove_temporary(publication);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return status;
}

/* ---- The two kinds of target --------------------------------------------------------------------- */

static inlay_status publish_regular_file(struct publication *publication, inlay_error *error)
{
    const char *path = publication->path;
    publication->target = publication->replaces ? realpath(path, NULL) : follow_dangling_links(path);
    publication->draft = publication->target ? create_draft(publication) : -1;
    if (publication->draft < 0)
        return inl_fail_errno(error, path, "write");
    FILE *stream = fdopen(publication->draft, "wb");
    if (!stream) {
        inlay_status status = inl_fail_errno(error, path, "write");
        close(publication->draft);
        return status;
    }
    inlay_status status = fill(publication, stream, error);
    if (status == INLAY_OK)
        status = put_in_place(publication, error);
    int cause = errno;
    fclose(stream);
    errno = cause;
    return status;
}

static inlay_status write_device_or_pipe(const struct publication *publication, inlay_error *error)
{
    FILE *stream = fopen(publication->path, "wbe");
    if (!stream)
        return inl_fail_errno(error, publication->path, "write");
    inlay_status status = fill(publication, stream, error);
    if (fclose(stream) != 0 && status == INLAY_OK)
        status = inl_fail_errno(error, publication->path, "write");
    return status;
}

inlay_status inl_publish(const char *path, bool read_only, file_writer *writer, void *user,
                         inlay_error *error)
{
    struct publication publication = {.path = path, .writer = writer, .user = user};
    publication.replaces = stat(path, &publication.old) == 0;
    /* This also keeps us from following a link that the kernel refuses to follow. */
    if (!publication.replaces && errno != ENOENT)
        return inl_fail_errno(error, path, "write");

    /* A replacement stays private until it gets the old file's permissions. */
    publication.creation_mode = publication.replaces ? OWNER_READ_WRITE : ANY_READ_WRITE;
    if (read_only && publication.replaces)
        publication.old.st_mode &= ~(mode_t)ANY_WRITE;
    else if (read_only)
        publication.creation_mode &= ~(mode_t)ANY_WRITE;

    struct write_guard guard = inl_write_guard_begin();
    inlay_status status = publication.replaces && !S_ISREG(publication.old.st_mode)
                              ? write_device_or_pipe(&publication, error)
                              : publish_regular_file(&publication, error);
    free(publication.target);
    inl_buffer_free(&publication.temporary);
    inl_write_guard_end(&guard, true);
    return status;
}

inlay_status inlay_publish(const char *path, file_writer *write, void *user, inlay_error *error)
{
    return inl_publish(path, false, write, user, error);
}
