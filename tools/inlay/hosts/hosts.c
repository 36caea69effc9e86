#include "hosts/hosts.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"

static const struct host *const hosts[] = {&dotnet_host, &llvm_host, &own_host};

const struct host *host_named(const char *word)
{
    for (size_t i = 0; word && i < COUNT_OF(hosts); i++)
        if (strcasecmp(word, hosts[i]->word) == 0)
            return hosts[i];
    return NULL;
}

const struct host *host_of_script(const inlay_table *script)
{
    const char *scheme = inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_ID_SCHEME);
    for (size_t i = 0; scheme && i < COUNT_OF(hosts); i++)
        for (const char *const *known = hosts[i]->id_schemes; *known; known++)
            if (strcmp(scheme, *known) == 0)
                return hosts[i];
    const struct host *named = host_named(inlay_node_value(script, INLAY_SCRIPT, INLAY_KEY_HOST));
    return named ? named : &unknown_host;
}

const struct host *host_of_pair(const inlay_table *old, const inlay_table *new)
{
    const struct host *host = host_of_script(new);
    return host == &unknown_host && old ? host_of_script(old) : host;
}
