/* The conditions that a .NET program ran under: its settings, its runtimeconfig.json and the processor. */
#ifndef INLAY_HOSTS_DOTNET_CONDITIONS_H
#define INLAY_HOSTS_DOTNET_CONDITIONS_H

#include "run/run.h"

/* Warns of those that turn inlining off, and of those that differ from the script's. */
void dotnet_explain_conditions(const struct run *run);

#endif
