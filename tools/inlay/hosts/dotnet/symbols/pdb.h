/* Finding the source line of an IL offset in a portable PDB. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_PDB_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_PDB_H

#include "hosts/dotnet/symbols/metadata.h"
#include "model/source.h"

struct pdb;

/* Takes over allocated bytes. Returns NULL, with the cause, if they are not a portable PDB or are damaged. */
struct pdb *pdb_open(uint8_t *bytes, size_t size, inlay_error *error);

/* The same for the compressed PDB in an assembly. It does not take the bytes over. */
struct pdb *pdb_open_embedded(struct cursor data, inlay_error *error);

void pdb_free(struct pdb *pdb);

/* The PDB_ID_SIZE bytes by which an assembly names the PDB of its own build. */
const uint8_t *pdb_id(const struct pdb *pdb);

/*
 * The start of the statement that holds an instruction. Code that the compiler added belongs to the statement
 * before it, as in a stack trace. A place lives as long as the PDB.
 */
struct source_place pdb_place_at(struct pdb *pdb, uint32_t token, uint32_t offset);

/* The first line of a method's code. An async method or an iterator has the line of its MoveNext. */
struct source_place pdb_definition(struct pdb *pdb, uint32_t token);

/* A method's lines are read when first asked for. This is a method whose lines were damaged, or else 0. */
uint32_t pdb_damaged_token(const struct pdb *pdb);

#endif
