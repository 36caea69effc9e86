/*
 * Telling the command which file each assembly came from, so that it can find source lines. The runtime gives
 * the JIT no paths, but it maps an assembly's file, so the address of a method's IL shows which file it is.
 */
#ifndef INLAY_CORECLR_ASSEMBLY_PATHS_H
#define INLAY_CORECLR_ASSEMBLY_PATHS_H

#include "coreclr/compilation.h"

/* Journals the file that holds a method's IL, unless that has been done or the JIT has not read the IL. */
void assemblies_journal_file(struct compilation *compilation, struct method *method);

#endif
