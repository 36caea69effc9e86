#include "journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <unistd.h>

static void add_bytes(struct batch *batch, const void *bytes, size_t size)
{
    if (size > batch->capacity - batch->size) {
        size_t capacity = 2 * (batch->size + size) + 512;
        char *grown = realloc(batch->bytes, capacity);
        if (!grown) {
            batch->failed = true;
            return;
        }
        batch->bytes = grown;
        batch->capacity = capacity;
    }
    memcpy(batch->bytes + batch->size, bytes, size);
    batch->size += size;
}

void batch_add(struct batch *batch, struct event event, const char *const texts[EVENT_TEXTS])
{
    for (size_t i = 0; i < EVENT_TEXTS && texts[i]; i++)
        event.text_size += (uint32_t)strlen(texts[i]) + 1;
    add_bytes(batch, &event, sizeof event);
    for (size_t i = 0; i < EVENT_TEXTS && texts[i]; i++)
        add_bytes(batch, texts[i], strlen(texts[i]) + 1);
}

void batch_add_bytes(struct batch *batch, struct event event, const struct bytes *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        event.text_size += (uint32_t)parts[i].size;
    add_bytes(batch, &event, sizeof event);
    for (size_t i = 0; i < count; i++)
        if (parts[i].size)
            add_bytes(batch, parts[i].start, parts[i].size);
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

static void write_header(struct journal *journal)
{
    int cause = write_at(journal->file, &journal->header, sizeof journal->header, 0);
    if (cause && !journal->header.write_error)
        journal->header.write_error = (uint32_t)cause;
}

static void append(struct journal *journal, struct batch *batch, bool begins_record)
{
    struct journal_header *header = &journal->header;
    pthread_mutex_lock(&journal->mutex);
    int cause = (int)header->write_error;
    if (!cause)
        cause = batch->failed
                    ? ENOMEM
                    : write_at(journal->file, batch->bytes, batch->size, sizeof *header + header->size);
    header->write_error = (uint32_t)cause;
    header->size += cause ? 0 : batch->size;
    header->unfinished += begins_record;
    write_header(journal);
    pthread_mutex_unlock(&journal->mutex);
    free(batch->bytes);
}

void journal_append(struct journal *journal, struct batch *batch)
{
    append(journal, batch, false);
}

void journal_begin_record(struct journal *journal, struct batch *batch)
{
    append(journal, batch, true);
}

void journal_end_record(struct journal *journal, uint32_t inlines)
{
    pthread_mutex_lock(&journal->mutex);
    journal->header.methods++;
    journal->header.inlines += inlines;
    journal->header.unfinished--;
    write_header(journal);
    pthread_mutex_unlock(&journal->mutex);
}

bool journal_has_reached(struct journal *journal, uint64_t size)
{
    pthread_mutex_lock(&journal->mutex);
    bool has_reached = journal->header.size >= size || journal->header.write_error;
    pthread_mutex_unlock(&journal->mutex);
    return has_reached;
}

bool journal_open(struct journal *journal, int file, struct event first, const char *program,
                  const char *version)
{
    *journal = (struct journal){.file = file, .mutex = PTHREAD_MUTEX_INITIALIZER, .header.pid = getpid()};
    if (file < 0 || flock(file, LOCK_SH) != 0)
        journal->header.write_error = (uint32_t)errno;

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
