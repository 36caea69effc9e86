/* Adding to a recording what its methods declare, from the metadata of the assemblies that were loaded. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_DECLARATIONS_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_DECLARATIONS_H

#include "run/recording.h"

/* Nothing is said of an assembly that has no file, or whose file has changed since it was loaded. */
void dotnet_add_declarations(struct recording *recording);

#endif
