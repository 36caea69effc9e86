/*
 * Writing this process's journal, from any thread. The file is mapped, so what is written outlives a crash
 * without a system call for each method.
 */
#ifndef INLAY_CORECLR_JOURNAL_H
#define INLAY_CORECLR_JOURNAL_H

#include <pthread.h>

#include "protocol.h"

struct journal {
    int file;
    struct journal_header *header; /* a mapping that never moves */
    pthread_mutex_t mutex;         /* guards the next two, and the header's size and error */
    char *bytes;                   /* a mapping of the whole file */
    size_t capacity;
};

/* Events that reach the journal together or not at all. Starts as {0}. */
struct batch {
    char *bytes;
    size_t size, capacity;
    bool failed;
};

/*
 * Makes a file large enough to be mapped, and returns 0 or an errno. Exceeding the limit on file size, or
 * touching a page with no disk space behind it, would kill the program.
 */
int file_reserve(int file, size_t size);

/* Takes over an empty file, and starts it with the event that describes the process. A failure sets errno. */
bool journal_open(struct journal *journal, int file, struct event first, const char *program,
                  const char *version);

/* The texts end at the first NULL. */
void batch_add(struct batch *batch, struct event event, const char *const texts[EVENT_TEXTS]);

/* Frees the batch. After a failure nothing more is written, and the header says why. */
void journal_append(struct journal *journal, struct batch *batch);

void journal_trouble(struct journal *journal, const char *message);

#endif
