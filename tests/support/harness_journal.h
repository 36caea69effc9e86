/* The journal that the module would leave of a process that wrote some text as BenchmarkDotNet's log. */
#ifndef TESTS_SUPPORT_HARNESS_JOURNAL_H
#define TESTS_SUPPORT_HARNESS_JOURNAL_H

#include "run/journals.h"

/* `words` are the process's command line, and end in NULL. The caller frees the journal's `bytes`. */
struct journal_file harness_journal(const char *const *words, const char *log, size_t size);

#endif
