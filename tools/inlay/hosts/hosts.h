/* Choosing the host for a script. */
#ifndef INLAY_HOSTS_HOSTS_H
#define INLAY_HOSTS_HOSTS_H

#include "run/run.h"

extern const struct host dotnet_host, llvm_host, own_host;

/* For a script that names no host, or one that we do not know. It is offered to .NET, by its names and
 * tokens. */
extern const struct host unknown_host;

/* By the word of --host; NULL if there is no such host. */
const struct host *host_named(const char *word);

/* By the script's id scheme, or else by the host that it names. */
const struct host *host_of_script(const inlay_table *script);

/* The host whose names two scripts are paired by. `old` may be NULL. */
const struct host *host_of_pair(const inlay_table *old, const inlay_table *new);

#endif
