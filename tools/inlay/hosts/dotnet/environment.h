/* The variables that put the module into each .NET process that the command starts. */
#ifndef INLAY_DOTNET_ENVIRONMENT_H
#define INLAY_DOTNET_ENVIRONMENT_H

#include <stdbool.h>

/* Sets them in this process. It exits if there is no module. `folder` is the run's. */
void environment_prepare(const char *folder, bool repeatable, bool preload);

#endif
