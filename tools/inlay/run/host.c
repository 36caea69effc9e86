#include "run/host.h"

#include <string.h>

int host_option_index(const struct host *host, const char *name)
{
    for (int i = 0; host->options[i].name; i++)
        if (strcmp(host->options[i].name, name) == 0)
            return i;
    return -1;
}
