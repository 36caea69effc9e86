/* The streams, tables and heaps of ECMA-335 metadata, which both assemblies and portable PDBs are made of. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_METADATA_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_METADATA_H

#include "coreclr/symbols/cursor.h"
#include "coreclr/symbols/pe.h"
#include "hosts/dotnet/symbols/metadata_tables.h"
#include "inlay.h"

/* The columns that are read. */
enum { MODULE_VERSION_ID = 2 };
enum { TYPE_REF_SCOPE = 0, TYPE_NAME = 1, TYPE_NAMESPACE = 2, TYPE_DEF_METHODS = 5 };
enum { TYPE_DEF_FLAGS = 0, TYPE_DEF_BASE = 3 };
enum { METHOD_DEF_IMPLEMENTATION = 1, METHOD_DEF_FLAGS = 2, METHOD_DEF_NAME = 3, METHOD_DEF_SIGNATURE = 4 };
enum { ATTRIBUTE_OWNER = 0, ATTRIBUTE_MAKER = 1, ATTRIBUTE_VALUE = 2 };
enum { MEMBER_REF_OWNER = 0, MEMBER_REF_NAME = 1 };
enum { MODULE_REF_NAME = 0 };
enum { ASSEMBLY_NAME = 7 };
enum { ASSEMBLY_REF_NAME = 6 };
enum { NESTED_CLASS = 0, NESTED_ENCLOSING_CLASS = 1 };
enum { DOCUMENT_NAME = 0, DOCUMENT_ALGORITHM = 1, DOCUMENT_CHECKSUM = 2 };
enum { METHOD_DOCUMENT = 0, METHOD_POINTS = 1 };
enum { MACHINE_MOVE_NEXT = 0, MACHINE_KICKOFF = 1 };

/* A token names a row of a table. It is 0 if the number is no row's. */
static inline uint32_t token_of(enum metadata_table table, uint32_t row)
{
    return row && row >> 24 == 0 ? (uint32_t)table << 24 | row : 0;
}

static inline uint32_t token_row(uint32_t token)
{
    return token & 0xffffff;
}

static inline bool token_is_in(uint32_t token, enum metadata_table table)
{
    return token >> 24 == table && token_row(token);
}

/* It points into the file's bytes. */
struct metadata {
    const uint8_t *id; /* of a PDB */
    struct cursor strings, blobs, guids;
    struct {
        struct cursor rows;
        uint32_t count;
        uint8_t starts[MAX_COLUMNS + 1]; /* of each column in a row; the last is the size of a row */
    } tables[TABLE_COUNT];
};

bool metadata_read_pdb(struct metadata *metadata, const uint8_t *bytes, size_t size, inlay_error *error);

/* Returns false if it is damaged, or in the uncompressed form that only Edit and Continue needs. */
bool metadata_read_assembly(struct metadata *metadata, struct cursor bytes);

/* Rows are counted from 1. One that does not exist holds zeros. */
uint32_t metadata_cell(const struct metadata *metadata, enum metadata_table table, uint32_t row,
                       unsigned column);

/* The token in a column that holds rows, of one table or of several. It is 0 if the cell names no row. */
uint32_t metadata_token(const struct metadata *metadata, enum metadata_table table, uint32_t row,
                        unsigned column);

/* The text in a column of strings, or NULL if there is no such row or the text is damaged. */
const char *metadata_text(const struct metadata *metadata, enum metadata_table table, uint32_t row,
                          unsigned column);

/* In a table that is sorted by this column, the last row whose cell is at most `value`, or else 0. */
uint32_t metadata_search(const struct metadata *metadata, enum metadata_table table, unsigned column,
                         uint32_t value);

/* The cursor has failed if the blob is not all there. */
struct cursor metadata_blob(const struct metadata *metadata, uint32_t index);

/* The 16 bytes of a GUID. They are counted from 1, and the cursor has failed if there is no such one. */
struct cursor metadata_guid(const struct metadata *metadata, uint32_t index);

/* The compressed numbers that blobs are made of. */
uint32_t metadata_unsigned(struct cursor *cursor);
int32_t metadata_signed(struct cursor *cursor);

/* The token of a type, as a signature gives it. */
uint32_t metadata_type_token(struct cursor *cursor);

#endif
