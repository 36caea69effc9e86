#include "journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The first room is left for the batch's header. */
static bool grow(struct batch *batch, size_t extra)
{
    enum { ROOM_FOR_USUAL_METHOD = 1000 };
    size_t size = batch->bytes ? batch->size : sizeof(struct batch_header);
    size_t capacity = size + extra < ROOM_FOR_USUAL_METHOD ? ROOM_FOR_USUAL_METHOD : 4 * size + extra;
    char *grown = realloc(batch->bytes, capacity);
    if (grown)
        *batch = (struct batch){grown, size, capacity, batch->failed};
    batch->failed |= !grown;
    return grown != NULL;
}

static void add_bytes(struct batch *batch, const void *bytes, size_t size)
{
    if (size == 0 || (size > batch->capacity - batch->size && !grow(batch, size)))
        return;
    memcpy(batch->bytes + batch->size, bytes, size);
    batch->size += size;
}

size_t batch_open(struct batch *batch, const void *record, size_t size)
{
    add_bytes(batch, record, size);
    return batch->size;
}

void batch_add_text(struct batch *batch, const char *text)
{
    add_bytes(batch, text, strlen(text) + 1);
}

void batch_close(struct batch *batch, size_t opened)
{
    uint32_t text_size = (uint32_t)(batch->size - opened);
    if (!batch->failed)
        memcpy(batch->bytes + opened - sizeof text_size, &text_size, sizeof text_size);
}

void batch_add(struct batch *batch, struct event event, const char *const texts[EVENT_TEXTS])
{
    size_t opened = batch_open(batch, &event, sizeof event);
    for (size_t i = 0; i < EVENT_TEXTS && texts[i]; i++)
        batch_add_text(batch, texts[i]);
    batch_close(batch, opened);
}

void batch_add_bytes(struct batch *batch, struct event event, const struct bytes *parts, size_t count)
{
    size_t opened = batch_open(batch, &event, sizeof event);
    for (size_t i = 0; i < count; i++)
        add_bytes(batch, parts[i].start, parts[i].size);
    batch_close(batch, opened);
}

bool file_may_grow_to(uint64_t size)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur;
}

/* Returns 0 or an errno. */
static int write_at(int file, const void *bytes, size_t size, uint64_t place)
{
    if (!file_may_grow_to(place + size))
        return EFBIG;
    for (size_t done = 0; done < size;) {
        ssize_t written = pwrite(file, (const char *)bytes + done, size - done, (off_t)(place + done));
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

/* Returns 0 or an errno. */
static int write_batch(struct journal *journal, struct batch *batch)
{
    if (batch->failed || !batch->bytes)
        return batch->failed ? ENOMEM : 0;
    uint64_t size = batch->size - sizeof(struct batch_header);
    memcpy(batch->bytes, &(struct batch_header){size, ~size}, sizeof(struct batch_header));
    int cause = write_at(journal->file, batch->bytes, batch->size, journal->end);
    journal->size += cause ? 0 : size;
    journal->end += cause ? 0 : batch->size;
    return cause;
}

/* A truncation goes unnoticed only if it takes less than this, and no write follows it. */
static uint64_t unstated_size(const struct journal_header *header)
{
    enum { PART = 16, MOST_BYTES = 64 << 10 };
    return header->least_size / PART < MOST_BYTES ? header->least_size / PART : MOST_BYTES;
}

void journal_append(struct journal *journal, struct batch *batch)
{
    struct journal_header *header = &journal->header;
    pthread_mutex_lock(&journal->mutex);
    if (!header->write_error) {
        header->write_error = (uint32_t)write_batch(journal, batch);
        if (header->write_error || journal->end - header->least_size > unstated_size(header)) {
            header->least_size = journal->end;
            write_at(journal->file, header, sizeof *header, 0);
        }
    }
    pthread_mutex_unlock(&journal->mutex);
    free(batch->bytes);
}

bool journal_has_reached(struct journal *journal, uint64_t size)
{
    pthread_mutex_lock(&journal->mutex);
    bool has_reached = journal->size >= size || journal->header.write_error;
    pthread_mutex_unlock(&journal->mutex);
    return has_reached;
}

bool journal_open(struct journal *journal, int file, struct event first, const char *program,
                  const char *version)
{
    struct journal_header *header = &journal->header;
    int cause = errno;
    *journal = (struct journal){
        .file = file, .mutex = PTHREAD_MUTEX_INITIALIZER, .header.pid = getpid(), .end = sizeof *header};
    header->write_error = (uint32_t)(file < 0 ? cause : write_at(file, header, sizeof *header, 0));

    struct batch batch = {0};
    batch_add(&batch, first, (const char *[EVENT_TEXTS]){program, version});
    journal_append(journal, &batch);
    errno = (int)journal->header.write_error;
    return errno == 0;
}

void journal_trouble(struct journal *journal, const char *message)
{
    struct batch batch = {0};
    batch_add(&batch, (struct event){.kind = EVENT_TROUBLE}, (const char *[EVENT_TEXTS]){message});
    journal_append(journal, &batch);
}
