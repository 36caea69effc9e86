/*
 * Writing this process's journal, from any thread. The file is written and never mapped: a store to a mapped
 * file raises SIGBUS if someone has truncated it, or if a file system that copies on write is full.
 */
#ifndef INLAY_CORECLR_JOURNAL_H
#define INLAY_CORECLR_JOURNAL_H

#include <pthread.h>

#include "protocol.h"

struct journal {
    int file;
    pthread_mutex_t mutex; /* guards the rest, and the file */
    struct journal_header header;
    uint64_t size; /* of all the events so far */
    uint64_t end;  /* of the file */
};

/* Events that reach the journal together or not at all. Starts as {0}. */
struct batch {
    char *bytes;
    size_t size, capacity;
    bool failed;
};

/* Whether the limit on file size allows this many bytes. To exceed it would kill the program. */
bool file_may_grow_to(uint64_t size);

/*
 * Takes over the result of opening an empty file, and starts it with the event that describes the process. A
 * failure sets errno, and leaves a journal that drops whatever it is given.
 */
bool journal_open(struct journal *journal, int file, struct event first, const char *program,
                  const char *version);

/* The texts end at the first NULL. */
void batch_add(struct batch *batch, struct event event, const char *const texts[EVENT_TEXTS]);

struct bytes {
    const void *start;
    size_t size;
};

/* For an event that has bytes in place of texts. They are joined. */
void batch_add_bytes(struct batch *batch, struct event event, const struct bytes *parts, size_t count);

/*
 * For an event or a node whose bytes are not all known at once. After batch_open has added the record, all
 * that is added counts in its last member, `text_size`, until batch_close gets what batch_open returned.
 */
size_t batch_open(struct batch *batch, const void *record, size_t size);
void batch_add_text(struct batch *batch, const char *text);
void batch_close(struct batch *batch, size_t opened);

/* Frees the batch. After a failure nothing more is written, and the header says why. */
void journal_append(struct journal *journal, struct batch *batch);

/* Whether the journal holds this many bytes, or can take no more. */
bool journal_has_reached(struct journal *journal, uint64_t size);

void journal_trouble(struct journal *journal, const char *message);

#endif
