#include "hosts/dotnet/symbols/pe.h"

#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "base/message.h"
#include "hosts/dotnet/symbols/cursor.h"

/* The signatures, as little-endian numbers: "MZ", "PE\0\0", "RSDS" and "MPDB". */
enum { DOS_MAGIC = 0x5a4d, PE_MAGIC = 0x4550, CODEVIEW_MAGIC = 0x53445352, EMBEDDED_MAGIC = 0x4244504d };

/* The sizes of the structures, each followed by the offsets of its fields. */
enum { DOS_SIZE = 64, DOS_PE_START = 60 };
enum { PE_SIZE = 24, PE_SECTION_COUNT = 6, PE_OPTIONAL_SIZE = 20 };
enum { SECTION_SIZE = 40, SECTION_ADDRESS = 12, SECTION_DATA_SIZE = 16, SECTION_DATA = 20 };
enum {
    ENTRY_SIZE = 28,
    ENTRY_STAMP = 4,
    ENTRY_VERSION = 10,
    ENTRY_TYPE = 12,
    ENTRY_DATA_SIZE = 16,
    ENTRY_DATA = 24
};

/* The optional header starts with its kind, which decides where it gives the debug directory's place. */
enum { OPTIONAL_64_BIT = 0x20b, OPTIONAL_DEBUG_32_BIT = 144, OPTIONAL_DEBUG_64_BIT = 160 };

enum { TYPE_CODEVIEW = 2, TYPE_EMBEDDED = 17, VERSION_PORTABLE = 0x504d, GUID_SIZE = 16 };
enum { DEFLATE_BEST_RATIO = 1032 };

/* Compilers write about five. The limit keeps a damaged directory from having the file read many times. */
enum { MAX_ENTRIES = 32 };

struct reader {
    FILE *file;
    uint64_t size;
    uint8_t *block;
};

/* The result lasts until the next read. */
static struct cursor read_block(struct reader *reader, uint64_t offset, uint32_t size)
{
    if (offset + size > reader->size || fseeko(reader->file, (off_t)offset, SEEK_SET) != 0)
        return (struct cursor){.failed = true};
    free(reader->block);
    reader->block = memory_zeroed(size, 1);
    if (fread(reader->block, 1, size, reader->file) != size)
        return (struct cursor){.failed = true};
    return (struct cursor){.at = reader->block, .left = size};
}

/* Turns an address in the loaded image into an offset in the file. Returns false if no section has it. */
static bool find_in_file(struct cursor sections, uint32_t address, uint64_t *offset)
{
    while (sections.left) {
        struct cursor section = cursor_take(&sections, SECTION_SIZE);
        uint32_t start = cursor_number_at(section, SECTION_ADDRESS, 4);
        if (address >= start && address - start < cursor_number_at(section, SECTION_DATA_SIZE, 4)) {
            *offset = (uint64_t)cursor_number_at(section, SECTION_DATA, 4) + (address - start);
            return true;
        }
    }
    return false;
}

/* A precompiled assembly may name a Windows PDB for its native code, before or after the portable one. */
static bool read_codeview(struct pe_debug *debug, struct cursor entry, struct cursor data, inlay_error *error)
{
    if (debug->symbols == PE_PORTABLE_PDB)
        return true;
    uint32_t magic = cursor_number(&data, 4);
    struct cursor guid = cursor_take(&data, GUID_SIZE);
    cursor_take(&data, 4); /* the age */
    if (data.failed || magic != CODEVIEW_MAGIC || !memchr(data.at, '\0', data.left))
        return fail(error, "its reference to a PDB is damaged");

    /* The assembly may have been built on Windows. */
    const char *path = (const char *)data.at, *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    free(debug->pdb_name);
    debug->pdb_name = memory_required(strdup(name));
    memcpy(debug->pdb_id, guid.at, GUID_SIZE);
    memcpy(debug->pdb_id + GUID_SIZE, entry.at + ENTRY_STAMP, PDB_ID_SIZE - GUID_SIZE);
    bool is_portable = cursor_number_at(entry, ENTRY_VERSION, 2) == VERSION_PORTABLE;
    debug->symbols = is_portable ? PE_PORTABLE_PDB : PE_WINDOWS_PDB;
    return true;
}

static bool read_embedded(struct pe_debug *debug, struct cursor data, inlay_error *error)
{
    if (debug->embedded)
        return true;
    uint32_t magic = cursor_number(&data, 4), size = cursor_number(&data, 4);
    if (data.failed || magic != EMBEDDED_MAGIC || size > (uint64_t)data.left * DEFLATE_BEST_RATIO)
        return fail(error, "the header of its embedded PDB is damaged");
    debug->embedded = memory_zeroed(size, 1);
    debug->embedded_size = size;

    z_stream stream = {.next_in = (Bytef *)data.at,
                       .avail_in = (uInt)data.left,
                       .next_out = debug->embedded,
                       .avail_out = size};
    bool is_whole = inflateInit2(&stream, -MAX_WBITS) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END &&
                    stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole || fail(error, "its embedded PDB cannot be decompressed");
}

static bool read_entry(struct pe_debug *debug, struct reader *reader, uint64_t offset, inlay_error *error)
{
    struct cursor block = read_block(reader, offset, ENTRY_SIZE);
    if (block.failed)
        return fail(error, "its debug directory is cut off");
    uint8_t copy[ENTRY_SIZE];
    struct cursor entry = {.at = memcpy(copy, block.at, sizeof copy), .left = sizeof copy};
    uint32_t type = cursor_number_at(entry, ENTRY_TYPE, 4);
    if (type != TYPE_CODEVIEW && type != TYPE_EMBEDDED)
        return true;
    struct cursor data = read_block(reader, cursor_number_at(entry, ENTRY_DATA, 4),
                                    cursor_number_at(entry, ENTRY_DATA_SIZE, 4));
    return type == TYPE_CODEVIEW ? read_codeview(debug, entry, data, error)
                                 : read_embedded(debug, data, error);
}

static bool read_file(struct pe_debug *debug, struct reader *reader, inlay_error *error)
{
    struct cursor dos = read_block(reader, 0, DOS_SIZE);
    if (cursor_number_at(dos, 0, 2) != DOS_MAGIC)
        return true;
    debug->symbols = PE_WITHOUT_PDB;
    uint64_t start = cursor_number_at(dos, DOS_PE_START, 4);
    struct cursor header = read_block(reader, start, PE_SIZE);
    if (cursor_number_at(header, 0, 4) != PE_MAGIC)
        return fail(error, "its PE header is damaged");

    uint32_t optional_size = cursor_number_at(header, PE_OPTIONAL_SIZE, 2);
    uint32_t sections_size = cursor_number_at(header, PE_SECTION_COUNT, 2) * SECTION_SIZE;
    struct cursor sections = read_block(reader, start + PE_SIZE, optional_size + sections_size);
    struct cursor optional = cursor_take(&sections, optional_size);
    bool is_64_bit = cursor_number_at(optional, 0, 2) == OPTIONAL_64_BIT;
    struct cursor place = cursor_from(optional, is_64_bit ? OPTIONAL_DEBUG_64_BIT : OPTIONAL_DEBUG_32_BIT);
    uint32_t address = cursor_number(&place, 4), count = cursor_number(&place, 4) / ENTRY_SIZE;
    if (place.failed)
        return fail(error, "its PE header is cut off");

    uint64_t directory = 0;
    if (count && (count > MAX_ENTRIES || !find_in_file(sections, address, &directory)))
        return fail(error, "the place of its debug directory is damaged");
    for (uint64_t i = 0; i < count; i++)
        if (!read_entry(debug, reader, directory + i * ENTRY_SIZE, error))
            return false;
    return true;
}

bool pe_read_debug(struct pe_debug *debug, FILE *file, uint64_t size, inlay_error *error)
{
    *debug = (struct pe_debug){.symbols = PE_NOT_AN_ASSEMBLY};
    struct reader reader = {.file = file, .size = size};
    bool is_read = read_file(debug, &reader, error);
    free(reader.block);
    return is_read;
}

void pe_debug_free(struct pe_debug *debug)
{
    free(debug->pdb_name);
    free(debug->embedded);
}
