/*
 * A program may delete or rebuild its assemblies before the command reads their lines, as BenchmarkDotNet
 * does. So the module copies each PDB into the run's folder when the JIT first reads from its assembly.
 *
 * A copy is a `struct pe_debug`, and then the PDB's file or the assembly's embedded PDB. An empty copy stands
 * for a PDB that there was no room for.
 */
#ifndef INLAY_CORECLR_SYMBOLS_PDB_COPY_H
#define INLAY_CORECLR_SYMBOLS_PDB_COPY_H

#include <limits.h>
#include <stdbool.h>

#include "pe.h"

/* These two return false if the path is too long. `stamp` is the assembly's file_stamp. */
bool pdb_copy_path(char path[PATH_MAX], const char *run, const char *assembly, uint32_t stamp);

/* The file that holds an assembly's PDB, which is the assembly itself if the PDB is embedded. */
bool pdb_original_path(char path[PATH_MAX], const char *assembly, const struct pe_debug *debug);

/* Does nothing if the assembly has no portable PDB, or if another process has made the copy. */
void pdb_copy_make(const char *run, const char *assembly, uint32_t stamp);

#endif
