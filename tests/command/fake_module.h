/* Leaving journals as a module does, with the real writer and no compiler. */
#ifndef TESTS_FAKE_MODULE_H
#define TESTS_FAKE_MODULE_H

#include "coreclr/session/journal.h"
#include "run/journals.h"

/* Starts the journal of a hooked process, in the working directory. Its program is called `name` too. */
void fake_process_begin(struct journal *journal, const char *name);
void fake_process_begin_with(struct journal *journal, const char *name, struct event first);

/* Appends one event. The texts end at the first NULL. */
void fake_event(struct journal *journal, struct event event, const char *first, const char *second);

/* Releases what the end of a process would. */
void fake_process_end(struct journal *journal);

/* The journals in the working directory. */
struct journals read_journals(void);

#endif
