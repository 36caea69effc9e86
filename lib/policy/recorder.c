#include "policy/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/guarded_write.h"
#include "format/xml/write.h"
#include "table/finish.h"

struct inlay_recorder {
    pthread_mutex_t mutex; /* keeps any write from following one that failed */
    int failure;           /* the errno of that write */
    int descriptor;
    bool shared; /* with other processes */
    char path[];
};

/* Removes the start of a record that did not fit. If that fails, the reader drops it with a warning. */
static void remove_partial_record(int descriptor, size_t written)
{
    struct stat file;
    off_t end = lseek(descriptor, 0, SEEK_CUR);
    if (written && fstat(descriptor, &file) == 0 && file.st_size == end)
        (void)!ftruncate(descriptor, end - (off_t)written);
}

/* Returns 0 or an errno. */
static int write_record(const inlay_recorder *recorder, const struct buffer *text)
{
    struct write_guard guard = inl_write_guard_begin();
    size_t written = inl_write_all(recorder->descriptor, text->data, text->size);
    int failure = written == text->size ? 0 : errno;
    /* Truncating a shared file could remove what another process has just appended. */
    if (failure && !recorder->shared)
        remove_partial_record(recorder->descriptor, written);
    inl_write_guard_end(&guard, failure != 0);
    return failure;
}

/* Frees the text. */
static inlay_status append(inlay_recorder *recorder, struct buffer *text, inlay_error *error)
{
    if (text->failed) {
        inl_buffer_free(text);
        return inl_fail_memory(error);
    }
    pthread_mutex_lock(&recorder->mutex);
    if (!recorder->failure)
        recorder->failure = write_record(recorder, text);
    int failure = recorder->failure;
    pthread_mutex_unlock(&recorder->mutex);
    inl_buffer_free(text);
    errno = failure;
    return failure ? inl_fail_errno(error, recorder->path, "write") : INLAY_OK;
}

inlay_status inl_recorder_append(inlay_recorder *recorder, const inlay_table *table, inlay_error *error)
{
    struct buffer text = {0};
    /* Another process may have been killed in the middle of its write. */
    if (recorder->shared)
        inl_xml_write_restart(&text);
    inl_xml_write_method(&text, table, inlay_node_child(table, INLAY_SCRIPT));
    return append(recorder, &text, error);
}

static inlay_status format_header(struct buffer *text, const inlay_table *header, inlay_error *error)
{
    inlay_table *empty = NULL;
    if (!header) {
        inlay_builder *builder;
        INL_TRY(inlay_builder_new(&builder, error));
        INL_TRY(inl_builder_finish_unindexed(builder, &empty, error));
        header = empty;
    }
    /* Methods will follow, so even a header that has only rules gets the default of a tree. */
    inl_xml_write_header(text, header, inl_stated_fallbacks_or(header, INLAY_FALLBACK_NOINLINE));
    inlay_table_free(empty);
    return text->failed ? inl_fail_memory(error) : INLAY_OK;
}

static inlay_status create(inlay_recorder **recorder, const char *path, bool shared, inlay_error *error)
{
    size_t path_size = strlen(path) + 1;
    inlay_recorder *made = malloc(sizeof *made + path_size);
    if (!made)
        return inl_fail_memory(error);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (shared ? 0 : O_TRUNC), 0666);
    if (descriptor < 0) {
        inlay_status status = inl_fail_errno(error, path, "open");
        free(made);
        return status;
    }
    *made = (inlay_recorder){.mutex = PTHREAD_MUTEX_INITIALIZER, .descriptor = descriptor, .shared = shared};
    memcpy(made->path, path, path_size);
    *recorder = made;
    return INLAY_OK;
}

inlay_status inlay_recorder_open(inlay_recorder **recorder, const char *path, const inlay_table *header,
                                 uint64_t flags, inlay_error *error)
{
    *recorder = NULL;
    /* Everything is allocated before the file is opened, so that running out of memory leaves it whole. */
    struct buffer text = {0};
    inlay_status status = format_header(&text, header, error);
    if (status == INLAY_OK)
        status = create(recorder, path, flags & INLAY_APPEND, error);
    if (status != INLAY_OK) {
        inl_buffer_free(&text);
        return status;
    }
    status = append(*recorder, &text, error);
    if (status != INLAY_OK) {
        inlay_recorder_close(*recorder, NULL);
        *recorder = NULL;
    }
    return status;
}

inlay_status inlay_recorder_close(inlay_recorder *recorder, inlay_error *error)
{
    if (!recorder)
        return INLAY_OK;
    struct buffer footer = {0};
    if (!recorder->shared)
        inl_xml_write_footer(&footer);
    inlay_status status = append(recorder, &footer, error);
    if (close(recorder->descriptor) != 0 && status == INLAY_OK)
        status = inl_fail_errno(error, recorder->path, "write");
    pthread_mutex_destroy(&recorder->mutex);
    free(recorder);
    return status;
}
