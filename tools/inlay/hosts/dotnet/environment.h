/* The variables that put the module into each .NET process that the command starts. */
#ifndef INLAY_HOSTS_DOTNET_ENVIRONMENT_H
#define INLAY_HOSTS_DOTNET_ENVIRONMENT_H

#include "run/run.h"

bool dotnet_prepare_environment(const struct run *run, struct environment *environment, inlay_error *error);

#endif
