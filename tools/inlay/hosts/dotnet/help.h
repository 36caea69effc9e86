/* What the commands' help says of .NET. */
#ifndef INLAY_HOSTS_DOTNET_HELP_H
#define INLAY_HOSTS_DOTNET_HELP_H

#include "run/host.h"

extern const struct host_help dotnet_help[];

#endif
