/* Reading the journals that the processes of a run left in its folder. */
#ifndef INLAY_RUN_JOURNALS_H
#define INLAY_RUN_JOURNALS_H

#include <sys/types.h>

#include "protocol.h"

/* An event with its texts, which are empty where it has none. They point into the journal. */
struct journal_entry {
    struct event event;
    const char *texts[EVENT_TEXTS];
};

struct journal_file {
    char *stem;  /* its path without the ending */
    char *bytes; /* the events, with a NUL after them */
    size_t size;
    pid_t pid;
    bool is_hooked;
    uint32_t why_left_alone; /* in the host's own numbering */
    const char *program, *version;
    int error;       /* the errno that cut the journal short, or kept us from reading it */
    bool is_damaged; /* it has been truncated, or something other than a batch follows the events */
};

struct journals {
    struct journal_file *processes; /* in the order they began */
    size_t count;
    size_t hooked; /* how many of them */
};

bool journals_read(struct journals *journals, const char *folder, inlay_error *error);
void journals_free(struct journals *journals);

/* Reads one journal, whatever its bytes are. The caller sets `stem`. */
struct journal_file journal_read(FILE *file);

/* Reads the event at `*position`, which starts at 0. Returns false at the end. */
bool journal_next(const struct journal_file *journal, size_t *position, struct journal_entry *entry);

/* Returns false, with the first cause, if some process lost a part of its results. */
bool journals_are_complete(const struct journals *journals, inlay_error *error);

/* Whether the cause of such a loss is a module's own trouble, and not only a journal that could not be
 * written. */
bool journals_report_trouble(const struct journals *journals, inlay_error *error);

#endif
