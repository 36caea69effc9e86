#include "hosts/dotnet/symbols/metadata.h"

#include <string.h>

#include "base/message.h"

enum { METADATA_MAGIC = 0x424a5342 /* "BSJB" */, FIRST_PDB_TABLE = 0x30, POSSIBLE_TABLES = 64 };

/* A column holds a row of a table, or one of these. */
enum { STRING = TABLE_COUNT, GUID, BLOB, TWO_BYTES, FOUR_BYTES, NO_COLUMN };

/* The table of methods has a row for each method of the assembly, so it stands for the assembly's table. */
static const uint8_t columns[TABLE_COUNT][MAX_COLUMNS + 1] = {
    [TABLE_DOCUMENTS] = {BLOB, GUID, BLOB, GUID, NO_COLUMN},
    [TABLE_METHODS] = {TABLE_DOCUMENTS, BLOB, NO_COLUMN},
    [TABLE_SCOPES] = {TABLE_METHODS, TABLE_IMPORTS, TABLE_VARIABLES, TABLE_CONSTANTS, FOUR_BYTES, FOUR_BYTES,
                      NO_COLUMN},
    [TABLE_VARIABLES] = {TWO_BYTES, TWO_BYTES, STRING, NO_COLUMN},
    [TABLE_CONSTANTS] = {STRING, BLOB, NO_COLUMN},
    [TABLE_IMPORTS] = {TABLE_IMPORTS, BLOB, NO_COLUMN},
    [TABLE_STATE_MACHINES] = {TABLE_METHODS, TABLE_METHODS, NO_COLUMN},
};

/* `wide_heaps` has a bit each for strings, GUIDs and blobs. */
static unsigned column_size(const struct metadata *metadata, uint32_t wide_heaps, unsigned column)
{
    if (column < TABLE_COUNT)
        return metadata->tables[column].count > UINT16_MAX ? 4 : 2;
    if (column <= BLOB)
        return wide_heaps >> (column - STRING) & 1 ? 4 : 2;
    return column == TWO_BYTES ? 2 : column == FOUR_BYTES ? 4 : 0;
}

static bool read_tables(struct metadata *metadata, struct cursor stream, inlay_error *error)
{
    cursor_take(&stream, 6); /* reserved, and the version */
    uint32_t wide_heaps = cursor_number(&stream, 2);
    uint64_t present = cursor_number(&stream, 4);
    present |= (uint64_t)cursor_number(&stream, 4) << 32;
    cursor_take(&stream, 8); /* which tables are sorted */
    if (present & ((UINT64_C(1) << FIRST_PDB_TABLE) - 1))
        return fail(error, "it has tables that belong in an assembly");
    for (unsigned table = 0; table < POSSIBLE_TABLES - FIRST_PDB_TABLE; table++) {
        uint32_t count = present >> (FIRST_PDB_TABLE + table) & 1 ? cursor_number(&stream, 4) : 0;
        if (table < TABLE_COUNT)
            metadata->tables[table].count = count;
    }

    for (unsigned table = 0; table < TABLE_COUNT; table++) {
        unsigned size = 0, column = 0;
        for (; columns[table][column] != NO_COLUMN; column++) {
            size += column_size(metadata, wide_heaps, columns[table][column]);
            metadata->tables[table].starts[column + 1] = (uint8_t)size;
        }
        metadata->tables[table].starts[MAX_COLUMNS] = (uint8_t)size;
        metadata->tables[table].rows = cursor_take(&stream, (uint64_t)metadata->tables[table].count * size);
    }
    return !stream.failed || fail(error, "its tables are missing or cut off");
}

/* A name ends in a NUL, and is padded to a multiple of four bytes. */
static const char *read_stream_name(struct cursor *header)
{
    size_t length = header->left ? strnlen((const char *)header->at, header->left) : 0;
    struct cursor name = cursor_take(header, (length + 4) & ~(size_t)3);
    return name.failed ? "" : (const char *)name.at;
}

bool metadata_read(struct metadata *metadata, const uint8_t *bytes, size_t size, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    const struct cursor file = {.at = bytes, .left = size};
    struct cursor header = file, tables = {0}, identity = {0};
    *metadata = (struct metadata){0};
    if (cursor_number(&header, 4) != METADATA_MAGIC)
        return fail(error, "it is not a portable PDB");
    cursor_take(&header, 8);                         /* the version, and reserved */
    cursor_take(&header, cursor_number(&header, 4)); /* the version as text */
    cursor_take(&header, 2);                         /* flags */
    for (uint32_t left = cursor_number(&header, 2); left && !header.failed; left--) {
        struct cursor rest = cursor_from(file, cursor_number(&header, 4));
        struct cursor stream = cursor_take(&rest, cursor_number(&header, 4));
        const char *name = read_stream_name(&header);
        if (stream.failed)
            return fail(error, "it is cut off after %s", counted(strings, size, "byte"));
        if (strcmp(name, "#Pdb") == 0)
            identity = stream;
        else if (strcmp(name, "#~") == 0)
            tables = stream;
        else if (strcmp(name, "#Blob") == 0)
            metadata->blobs = stream;
        else if (strcmp(name, "#GUID") == 0)
            metadata->guids = stream;
    }
    if (header.failed)
        return fail(error, "it is cut off after %s", counted(strings, size, "byte"));
    if (identity.left < PDB_ID_SIZE)
        return fail(error, "it does not say which build it belongs to");
    metadata->id = identity.at;
    return read_tables(metadata, tables, error);
}

uint32_t metadata_cell(const struct metadata *metadata, enum metadata_table table, uint32_t row,
                       unsigned column)
{
    const uint8_t *starts = metadata->tables[table].starts;
    uint64_t offset = (uint64_t)(row - 1) * starts[MAX_COLUMNS] + starts[column];
    return cursor_number_at(metadata->tables[table].rows, offset,
                            (unsigned)(starts[column + 1] - starts[column]));
}

struct cursor metadata_blob(const struct metadata *metadata, uint32_t index)
{
    if (index == 0)
        return (struct cursor){0};
    struct cursor heap = cursor_from(metadata->blobs, index);
    return cursor_take(&heap, metadata_unsigned(&heap));
}

struct cursor metadata_guid(const struct metadata *metadata, uint32_t index)
{
    enum { GUID_SIZE = 16 };
    struct cursor heap = cursor_from(metadata->guids, (uint64_t)(index - 1) * GUID_SIZE);
    return cursor_take(&heap, GUID_SIZE);
}

/* The first byte says whether there are 7, 14 or 29 bits, and they come from the highest down. */
static uint32_t read_compressed(struct cursor *cursor, unsigned *bits)
{
    uint32_t number = cursor_number(cursor, 1);
    if (number >= 0xe0)
        *cursor = (struct cursor){.failed = true};
    *bits = number < 0x80 ? 7 : number < 0xc0 ? 14 : 29;
    for (unsigned i = 0; i < *bits / 8; i++)
        number = number << 8 | cursor_number(cursor, 1);
    return number & ((UINT32_C(1) << *bits) - 1);
}

uint32_t metadata_unsigned(struct cursor *cursor)
{
    unsigned bits;
    return read_compressed(cursor, &bits);
}

/* It is in two's complement, rotated so that the sign is the lowest bit. */
int32_t metadata_signed(struct cursor *cursor)
{
    unsigned bits;
    uint32_t number = read_compressed(cursor, &bits);
    return (int32_t)(number >> 1) - (number & 1 ? INT32_C(1) << (bits - 1) : 0);
}
