#include "journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LEAST_GROWTH = 32 * 1024 };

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

int file_reserve(int file, size_t size)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size > limit.rlim_cur)
        return EFBIG;
    int cause;
    do
        cause = posix_fallocate(file, 0, (off_t)size);
    while (cause == EINTR);
    return cause;
}

/* Returns 0 or an errno. */
static int reserve(struct journal *journal, size_t size)
{
    if (size <= journal->capacity)
        return 0;
    size_t capacity = size + size / 2 + LEAST_GROWTH;
    int cause = file_reserve(journal->file, capacity);
    if (cause)
        return cause;

    char *bytes = journal->bytes ? mremap(journal->bytes, journal->capacity, capacity, MREMAP_MAYMOVE)
                                 : mmap(NULL, capacity, PROT_READ | PROT_WRITE, MAP_SHARED, journal->file, 0);
    if (bytes == MAP_FAILED)
        return errno;
    journal->bytes = bytes;
    journal->capacity = capacity;
    return 0;
}

void journal_append(struct journal *journal, struct batch *batch)
{
    struct journal_header *header = journal->header;
    pthread_mutex_lock(&journal->mutex);
    size_t end = sizeof *header + header->size;
    int cause = (int)header->write_error;
    if (!cause)
        cause = batch->failed ? ENOMEM : reserve(journal, end + batch->size);
    if (cause) {
        header->write_error = (uint32_t)cause;
    } else if (batch->bytes) {
        memcpy(journal->bytes + end, batch->bytes, batch->size);
        header->size += batch->size;
    }
    pthread_mutex_unlock(&journal->mutex);
    free(batch->bytes);
}

static bool map_header(struct journal *journal)
{
    errno = reserve(journal, sizeof *journal->header);
    if (errno)
        return false;
    journal->header =
        mmap(NULL, sizeof *journal->header, PROT_READ | PROT_WRITE, MAP_SHARED, journal->file, 0);
    return journal->header != MAP_FAILED;
}

bool journal_open(struct journal *journal, int file, struct event first, const char *program,
                  const char *version)
{
    *journal = (struct journal){.file = file, .mutex = PTHREAD_MUTEX_INITIALIZER};
    if (flock(journal->file, LOCK_SH) != 0 || !map_header(journal))
        return false;

    journal->header->pid = getpid();
    struct batch batch = {0};
    batch_add(&batch, first, (const char *[EVENT_TEXTS]){program, version});
    journal_append(journal, &batch);
    return true;
}

void journal_trouble(struct journal *journal, const char *message)
{
    struct batch batch = {0};
    batch_add(&batch, (struct event){.kind = EVENT_TROUBLE}, (const char *[EVENT_TEXTS]){message});
    journal_append(journal, &batch);
}
