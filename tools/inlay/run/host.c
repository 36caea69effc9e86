#include "run/host.h"

#include <string.h>

const char *host_sampling_limit(const struct host *host)
{
    return host->sampling_limit ? host->sampling_limit : "";
}

int host_option_index(const struct host *host, const char *name)
{
    for (int i = 0; host->options[i].name; i++)
        if (strcmp(host->options[i].name, name) == 0)
            return i;
    return -1;
}
