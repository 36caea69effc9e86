/* The files that a run's assemblies came from, each with its PDB if that is of the same build. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_ASSEMBLY_FILES_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_ASSEMBLY_FILES_H

#include "hosts/dotnet/symbols/pdb.h"

struct assembly_file {
    const char *path;
    uint32_t stamp;
    bool is_assembly; /* the runtime also takes IL from its own library, and from memory */
    struct pdb *pdb;  /* or NULL */
    char *pdb_path;   /* the assembly's own path, if the PDB is embedded */
    /* Why it has no PDB, if that is usual for a library and so has had no warning. It ends a sentence. */
    const char *quiet_cause;
};

/* Starts with only `run` set. Processes share it, so that each file is read and warned of once. */
struct assembly_files {
    const char *run; /* the folder with the copies of PDBs */
    struct assembly_file *items;
    size_t count, capacity;
};

/*
 * Reads the PDB that a file had when it was loaded with this file_stamp, and warns if that cannot be used.
 * The path must outlive `files`, which owns the result's members.
 */
struct assembly_file assembly_files_get(struct assembly_files *files, const char *path, uint32_t stamp);

/* Also warns of the damage that was found while the PDBs were used. */
void assembly_files_close(struct assembly_files *files);

#endif
