/* Saying, with the remedy, why a run on .NET did less than the user hoped. */
#ifndef INLAY_HOSTS_DOTNET_WARNINGS_H
#define INLAY_HOSTS_DOTNET_WARNINGS_H

#include "run/run.h"

void dotnet_explain_run(const struct run *run);

#endif
