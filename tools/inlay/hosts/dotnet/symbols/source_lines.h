/* Adding source lines to a recording, from the PDBs of the assemblies that its processes loaded. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_SOURCE_LINES_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_SOURCE_LINES_H

#include "hosts/dotnet/symbols/assembly_files.h"
#include "run/recording.h"

/* The assemblies of one process that have a PDB. All zeros stands for none. */
struct process_pdbs {
    struct load *items;
    size_t count, capacity;
};

struct recording_pdbs {
    struct assembly_files files;
    struct process_pdbs *processes; /* as the recording's parts */
    size_t count;
    char *stem;
};

/* Sets the recording's note if its program has no PDB. */
struct recording_pdbs recording_pdbs_open(struct recording *recording);
void recording_pdbs_close(struct recording_pdbs *pdbs);

/* NULL if the assembly has none, or is NULL. */
struct pdb *process_pdbs_find(const struct process_pdbs *pdbs, const char *assembly);

/* It does not parse the recording of a process that has no PDB. */
void dotnet_add_source_lines(struct recording *recording, const struct recording_pdbs *pdbs);

#endif
