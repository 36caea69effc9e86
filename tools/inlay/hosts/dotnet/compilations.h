/* Warning of what the hooked processes of a run compiled, or did not. */
#ifndef INLAY_HOSTS_DOTNET_COMPILATIONS_H
#define INLAY_HOSTS_DOTNET_COMPILATIONS_H

#include "run/run.h"

void dotnet_explain_compilations(const struct run *run);

#endif
