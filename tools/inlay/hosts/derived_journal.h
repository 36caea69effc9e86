/* Working out a journal from a recording, by asking the script about each recorded call as the compiler did.
 */
#ifndef INLAY_HOSTS_DERIVED_JOURNAL_H
#define INLAY_HOSTS_DERIVED_JOURNAL_H

#include "inlay.h"

/* Writes the journal of `user`, a `struct run` that has a shared recording. It fits inlay_publish. */
inlay_status derived_journal_write(void *user, FILE *stream, inlay_error *error);

#endif
