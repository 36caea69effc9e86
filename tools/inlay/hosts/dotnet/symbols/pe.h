/* What the debug directory of an assembly's file, which is in the PE format, says about its PDB. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_PE_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_PE_H

#include "hosts/dotnet/symbols/pdb.h"

enum pe_symbols {
    PE_NOT_AN_ASSEMBLY,
    PE_WITHOUT_PDB,
    PE_WINDOWS_PDB, /* the older format, which is not read */
    PE_PORTABLE_PDB
};

struct pe_debug {
    enum pe_symbols symbols;
    uint8_t pdb_id[PDB_ID_SIZE]; /* of a portable PDB */
    char *pdb_name;              /* without its folder */
    uint8_t *embedded;           /* the PDB, decompressed, or NULL */
    size_t embedded_size;
};

/* Reads only the parts that it needs, of a file of `size` bytes. Free the result after a failure too. */
bool pe_read_debug(struct pe_debug *debug, FILE *file, uint64_t size, inlay_error *error);
void pe_debug_free(struct pe_debug *debug);

#endif
