/* The container of a portable PDB: ECMA-335 metadata, with the tables that describe source code. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_METADATA_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_METADATA_H

#include "coreclr/symbols/cursor.h"
#include "coreclr/symbols/pe.h"
#include "inlay.h"

/* In their order in the file. Only the first two and the last are read, but the others have to be skipped. */
enum metadata_table {
    TABLE_DOCUMENTS,
    TABLE_METHODS,
    TABLE_SCOPES,
    TABLE_VARIABLES,
    TABLE_CONSTANTS,
    TABLE_IMPORTS,
    TABLE_STATE_MACHINES,
    TABLE_COUNT
};

/* The columns that are read. */
enum { DOCUMENT_NAME = 0, DOCUMENT_ALGORITHM = 1, DOCUMENT_CHECKSUM = 2 };
enum { METHOD_DOCUMENT = 0, METHOD_POINTS = 1 };
enum { MACHINE_MOVE_NEXT = 0, MACHINE_KICKOFF = 1 };

enum { MAX_COLUMNS = 6 };

/* It points into the file's bytes. */
struct metadata {
    const uint8_t *id;
    struct cursor blobs, guids;
    struct {
        struct cursor rows;
        uint32_t count;
        uint8_t starts[MAX_COLUMNS + 1]; /* of each column in a row; the last is the size of a row */
    } tables[TABLE_COUNT];
};

bool metadata_read(struct metadata *metadata, const uint8_t *bytes, size_t size, inlay_error *error);

/* Rows are counted from 1. One that does not exist holds zeros. */
uint32_t metadata_cell(const struct metadata *metadata, enum metadata_table table, uint32_t row,
                       unsigned column);

/* The cursor has failed if the blob is not all there. */
struct cursor metadata_blob(const struct metadata *metadata, uint32_t index);

/* The 16 bytes of a GUID. They are counted from 1, and the cursor has failed if there is no such one. */
struct cursor metadata_guid(const struct metadata *metadata, uint32_t index);

/* The compressed numbers that blobs are made of. */
uint32_t metadata_unsigned(struct cursor *cursor);
int32_t metadata_signed(struct cursor *cursor);

#endif
