/* The readers of an assembly's debug directory and of portable PDBs. */
#include <string.h>

#include "base/memory.h"
#include "fuzz/require.h"
#include "fuzz/targets.h"
#include "hosts/dotnet/symbols/pdb.h"

enum { FIRST_TOKEN = 0x06000000, TOKENS = 32, OFFSETS = 40 };

/* A place has to fit into a script's attributes, or the recording would be lost. */
static void check_place(struct source_place place)
{
    require(!place.file == !place.line, "a place is half known");
    require(!place.file || (place.file[0] && strlen(place.file) <= INLAY_MAX_TEXT),
            "a path cannot be stored");
}

static void check_methods(struct pdb *pdb)
{
    for (uint32_t token = FIRST_TOKEN - 1; token < FIRST_TOKEN + TOKENS; token++) {
        check_place(pdb_definition(pdb, token));
        for (uint32_t offset = 0; offset < OFFSETS; offset++)
            check_place(pdb_place_at(pdb, token, offset * offset));
        require(token != pdb_damaged_token(pdb) || !pdb_place_at(pdb, token, UINT32_MAX).file,
                "a damaged method has lines");
    }
}

void fuzz_pdb(const uint8_t *bytes, size_t size)
{
    uint8_t *copy = memory_zeroed(size, 1);
    inlay_error error;
    struct pdb *pdb = pdb_open(size ? memcpy(copy, bytes, size) : copy, size, &error);
    if (!pdb) {
        require_printable(error.message);
        return;
    }
    require(memmem(bytes, size, pdb_id(pdb), PDB_ID_SIZE), "the id is not from the file");
    check_methods(pdb);
    pdb_free(pdb);
}

void fuzz_pe(const uint8_t *bytes, size_t size)
{
    FILE *file = size ? fmemopen((void *)bytes, size, "r") : NULL;
    if (!file)
        return;
    struct pe_debug debug;
    pe_read_debug(&debug, file, size);
    require((uint64_t)debug.embedded_offset + debug.embedded_size <= size, "a PDB is outside its assembly");
    struct cursor embedded = {.at = bytes + debug.embedded_offset, .left = debug.embedded_size};
    inlay_error error;
    struct pdb *pdb = pdb_open_embedded(embedded, &error);
    if (pdb)
        check_methods(pdb);
    else
        require_printable(error.message);
    pdb_free(pdb);
    require(!strchr(debug.pdb_name, '/'), "a PDB's name leads to another folder");
    fclose(file);
}
