/* Reading the journals that the processes of a run left in its folder. */
#ifndef INLAY_DOTNET_JOURNALS_H
#define INLAY_DOTNET_JOURNALS_H

#include "protocol.h"

/* An event with its texts, which are empty where it has none. They point into the journal. */
struct happening {
    struct event event;
    const char *texts[EVENT_TEXTS];
};

struct process_journal {
    char *stem; /* its path without the ending */
    char *bytes;
    size_t size;
    enum event_kind kind;
    int write_error;
    const char *program, *version;
    bool is_settled;         /* the process has ended, and not while it was recording a method */
    size_t methods, inlines; /* in its recording, if so */
};

struct journals {
    struct process_journal *processes; /* in the order they began */
    size_t count;
};

struct journals journals_read(const char *folder);
void journals_free(struct journals *journals);

/* Reads the event at `*position`, which starts at 0. It is false at the end. */
bool journal_next(const struct process_journal *journal, size_t *position, struct happening *happening);

#endif
