/* Writing this process's journal, from any thread. */
#ifndef INLAY_CORECLR_JOURNAL_H
#define INLAY_CORECLR_JOURNAL_H

#include <limits.h>
#include <stdatomic.h>

#include "protocol.h"

struct journal {
    char path[PATH_MAX];
    int file;
    struct event first;
    atomic_bool broken;
};

/* Events that reach the journal together, in one write. Starts as {0}. */
struct batch {
    char *bytes;
    size_t size, capacity;
    bool failed;
};

/* Creates the file with the event that describes the process. */
bool journal_open(struct journal *journal, const char *path, enum event_kind kind, const char *program,
                  const char *version);

/* The texts end at the first NULL. */
void batch_add(struct batch *batch, struct event event, const char *const texts[EVENT_TEXTS]);

/* Frees the batch. After a failure nothing more is written, and the first event says why. */
void journal_append(struct journal *journal, struct batch *batch);

void journal_trouble(struct journal *journal, const char *message);

#endif
