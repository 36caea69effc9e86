#include "hosts/hosts.h"

#include <strings.h>

#define ADDRESS(word, dialect) &word##_host,

const struct host *const hosts[] = {FOR_EACH_HOST(ADDRESS) NULL};

const struct host *host_by_default(void)
{
    return hosts[0];
}

const struct host *host_named(const char *word)
{
    const struct host *const *host = hosts;
    while (*host && strcasecmp(word, (*host)->word) != 0)
        host++;
    return *host;
}

const struct host *host_of_script(const inlay_table *script)
{
    const struct dialect *dialect = dialect_of(script);
    const struct host *const *host = hosts;
    while (host[1] && (*host)->dialect != dialect)
        host++;
    return *host;
}
