/* Adding source lines to a recording, from the PDBs of the assemblies that its processes loaded. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_SOURCE_LINES_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_SOURCE_LINES_H

#include "run/recording.h"

/* It does not parse the recording of a process that has no PDB. */
void dotnet_add_source_lines(struct recording *recording);

#endif
