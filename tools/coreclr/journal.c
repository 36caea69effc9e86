#include "journal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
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

static struct event with_text_size(struct event event, const char *const texts[EVENT_TEXTS])
{
    for (size_t i = 0; i < EVENT_TEXTS && texts[i]; i++)
        event.text_size += (uint32_t)strlen(texts[i]) + 1;
    return event;
}

void batch_add(struct batch *batch, struct event event, const char *const texts[EVENT_TEXTS])
{
    event = with_text_size(event, texts);
    add_bytes(batch, &event, sizeof event);
    for (size_t i = 0; i < EVENT_TEXTS && texts[i]; i++)
        add_bytes(batch, texts[i], strlen(texts[i]) + 1);
}

/* Rewriting the first event needs no new space, so it works on a full disk. */
static void give_up(struct journal *journal, int cause)
{
    if (atomic_exchange(&journal->broken, true))
        return;
    journal->first.write_error = (uint32_t)cause;
    int file = open(journal->path, O_WRONLY | O_CLOEXEC);
    if (file < 0)
        return;
    if (write(file, &journal->first, sizeof journal->first) < 0)
        perror("inlay: cannot write the journal");
    close(file);
}

void journal_append(struct journal *journal, struct batch *batch)
{
    if (batch->failed) {
        give_up(journal, ENOMEM);
    } else if (!atomic_load(&journal->broken)) {
        ssize_t written = write(journal->file, batch->bytes, batch->size);
        if (written != (ssize_t)batch->size)
            give_up(journal, written < 0 ? errno : ENOSPC);
    }
    free(batch->bytes);
}

bool journal_open(struct journal *journal, const char *path, enum event_kind kind, const char *program,
                  const char *version)
{
    snprintf(journal->path, sizeof journal->path, "%s", path);
    journal->file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (journal->file < 0)
        return false;

    const char *texts[EVENT_TEXTS] = {program, version};
    struct event event = {.kind = (uint16_t)kind};
    journal->first = with_text_size(event, texts);
    struct batch batch = {0};
    batch_add(&batch, event, texts);
    journal_append(journal, &batch);
    return true;
}

void journal_trouble(struct journal *journal, const char *message)
{
    struct batch batch = {0};
    batch_add(&batch, (struct event){.kind = EVENT_TROUBLE}, (const char *[EVENT_TEXTS]){message});
    journal_append(journal, &batch);
}
