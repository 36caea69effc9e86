/* The hosts of host_table.h, and choosing one. */
#ifndef INLAY_HOSTS_HOSTS_H
#define INLAY_HOSTS_HOSTS_H

#include "run/run.h"

#define DECLARE_HOST(word, dialect) extern const struct host word##_host;
FOR_EACH_HOST(DECLARE_HOST)

/* Ends in NULL. */
extern const struct host *const hosts[];

/* For a command that has neither a script nor --host. */
const struct host *host_by_default(void);

/* By the word of --host; NULL if there is no such host. */
const struct host *host_named(const char *word);

/* The first that speaks the script's dialect. */
const struct host *host_of_script(const inlay_table *script);

#endif
