#include "hosts/dotnet/symbols/metadata.h"

#include <string.h>

#include "base/message.h"
#include "hosts/dotnet/symbols/metadata_schema.h"

enum { METADATA_MAGIC = 0x424a5342 /* "BSJB" */, POSSIBLE_TABLES = 64 };

/* The flags of the tables start with a bit each for wide indexes of strings, GUIDs and blobs. */
enum { HAS_EXTRA_NUMBER = 0x40 };

static unsigned coded_index_size(const struct metadata *metadata, const struct coded_index *index)
{
    for (unsigned i = 0; i < index->count; i++)
        if (metadata->tables[index->tables[i]].count >> (16 - index->bits))
            return 4;
    return 2;
}

static unsigned column_size(const struct metadata *metadata, uint32_t flags, unsigned kind)
{
    if (kind < TABLE_COUNT)
        return metadata->tables[kind].count > UINT16_MAX ? 4 : 2;
    if (kind <= BLOB)
        return flags >> (kind - STRING) & 1 ? 4 : 2;
    if (kind <= FOUR_BYTES)
        return kind == TWO_BYTES ? 2 : 4;
    return coded_index_size(metadata, &coded_indexes[kind]);
}

/* A bit for each table that is present. */
static uint64_t tables_present(struct cursor stream)
{
    return cursor_number_at(stream, 8, 4) | (uint64_t)cursor_number_at(stream, 12, 4) << 32;
}

static bool read_tables(struct metadata *metadata, struct cursor stream)
{
    uint32_t flags = cursor_number_at(stream, 6, 1);
    uint64_t present = tables_present(stream);
    cursor_take(&stream, 24); /* those two, the version, and which tables are sorted */
    for (unsigned table = 0; table < POSSIBLE_TABLES; table++) {
        uint32_t count = present >> table & 1 ? cursor_number(&stream, 4) : 0;
        if (table < TABLE_COUNT)
            metadata->tables[table].count = count;
    }
    if (flags & HAS_EXTRA_NUMBER)
        cursor_take(&stream, 4);

    for (unsigned table = 0; table < TABLE_COUNT; table++) {
        unsigned size = 0, column = 0;
        for (; columns[table][column] != NO_COLUMN; column++) {
            size += column_size(metadata, flags, columns[table][column]);
            metadata->tables[table].starts[column + 1] = (uint8_t)size;
        }
        metadata->tables[table].starts[MAX_COLUMNS] = (uint8_t)size;
        metadata->tables[table].rows = cursor_take(&stream, (uint64_t)metadata->tables[table].count * size);
    }
    return !stream.failed;
}

/* A name ends in a NUL, and is padded to a multiple of four bytes. */
static const char *read_stream_name(struct cursor *header)
{
    size_t length = header->left ? strnlen((const char *)header->at, header->left) : 0;
    struct cursor name = cursor_take(header, (length + 4) & ~(size_t)3);
    return name.failed ? "" : (const char *)name.at;
}

static bool is_metadata(struct cursor file)
{
    return cursor_number_at(file, 0, 4) == METADATA_MAGIC;
}

/* Finds the heaps and the stream of tables. Returns false if the file is cut off. */
static bool read_streams(struct metadata *metadata, struct cursor file, struct cursor *tables)
{
    *metadata = (struct metadata){0};
    struct cursor header = cursor_from(file, 12);    /* the magic number, the version, and reserved */
    cursor_take(&header, cursor_number(&header, 4)); /* the version as text */
    cursor_take(&header, 2);                         /* flags */
    for (uint32_t left = cursor_number(&header, 2); left && !header.failed; left--) {
        struct cursor rest = cursor_from(file, cursor_number(&header, 4));
        struct cursor stream = cursor_take(&rest, cursor_number(&header, 4));
        const char *name = read_stream_name(&header);
        if (stream.failed)
            return false;
        if (strcmp(name, "#Pdb") == 0)
            metadata->id = stream.left >= PDB_ID_SIZE ? stream.at : NULL;
        else if (strcmp(name, "#~") == 0)
            *tables = stream;
        else if (strcmp(name, "#Strings") == 0)
            metadata->strings = stream;
        else if (strcmp(name, "#Blob") == 0)
            metadata->blobs = stream;
        else if (strcmp(name, "#GUID") == 0)
            metadata->guids = stream;
    }
    return !header.failed;
}

bool metadata_read_pdb(struct metadata *metadata, const uint8_t *bytes, size_t size, inlay_error *error)
{
    LOCAL_STRINGS(strings);
    struct cursor file = {.at = bytes, .left = size}, tables = {0};
    if (!is_metadata(file))
        return fail(error, "it is not a portable PDB");
    if (!read_streams(metadata, file, &tables))
        return fail(error, "it is cut off after %s", counted(strings, size, "byte"));
    if (!metadata->id)
        return fail(error, "it does not say which build it belongs to");
    if (tables_present(tables) & ((UINT64_C(1) << TABLE_DOCUMENTS) - 1))
        return fail(error, "it has tables that belong in an assembly");
    return read_tables(metadata, tables) || fail(error, "its tables are missing or cut off");
}

bool metadata_read_assembly(struct metadata *metadata, struct cursor bytes)
{
    struct cursor tables = {0};
    /* With a table of pointers, a type's methods would not be neighbouring rows. */
    return is_metadata(bytes) && read_streams(metadata, bytes, &tables) && read_tables(metadata, tables) &&
           metadata->tables[TABLE_METHOD_POINTERS].count == 0;
}

uint32_t metadata_cell(const struct metadata *metadata, enum metadata_table table, uint32_t row,
                       unsigned column)
{
    const uint8_t *starts = metadata->tables[table].starts;
    uint64_t offset = (uint64_t)(row - 1) * starts[MAX_COLUMNS] + starts[column];
    return cursor_number_at(metadata->tables[table].rows, offset,
                            (unsigned)(starts[column + 1] - starts[column]));
}

static uint32_t decode_index(const struct coded_index *index, uint32_t value)
{
    uint32_t choice = value & ((UINT32_C(1) << index->bits) - 1);
    if (choice >= index->count || index->tables[choice] == NO_TABLE)
        return 0;
    return token_of(index->tables[choice], value >> index->bits);
}

uint32_t metadata_token(const struct metadata *metadata, enum metadata_table table, uint32_t row,
                        unsigned column)
{
    uint32_t value = metadata_cell(metadata, table, row, column);
    unsigned kind = columns[table][column];
    return kind < TABLE_COUNT ? token_of(kind, value) : decode_index(&coded_indexes[kind], value);
}

const char *metadata_text(const struct metadata *metadata, enum metadata_table table, uint32_t row,
                          unsigned column)
{
    if (row == 0 || row > metadata->tables[table].count)
        return NULL;
    struct cursor text = cursor_from(metadata->strings, metadata_cell(metadata, table, row, column));
    return text.left && memchr(text.at, '\0', text.left) ? (const char *)text.at : NULL;
}

uint32_t metadata_search(const struct metadata *metadata, enum metadata_table table, unsigned column,
                         uint32_t value)
{
    uint32_t low = 0, high = metadata->tables[table].count;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (metadata_cell(metadata, table, middle, column) <= value)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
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

uint32_t metadata_type_token(struct cursor *cursor)
{
    return decode_index(&coded_indexes[ANY_TYPE], metadata_unsigned(cursor));
}
