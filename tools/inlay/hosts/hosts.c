#include "hosts/hosts.h"

#include <string.h>

#include "base/memory.h"

static const struct host *const hosts[] = {&dotnet_host};

const struct host *host_of_script(const inlay_table *script)
{
    const char *scheme = inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    for (size_t i = 0; scheme && i < COUNT_OF(hosts); i++)
        for (const char *const *known = hosts[i]->id_schemes; *known; known++)
            if (strcmp(scheme, *known) == 0)
                return hosts[i];
    return &unknown_host;
}

const struct host *host_of_pair(const inlay_table *old, const inlay_table *new)
{
    const struct host *host = host_of_script(new);
    return host == &unknown_host && old ? host_of_script(old) : host;
}
