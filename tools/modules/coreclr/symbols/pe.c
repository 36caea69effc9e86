#include "pe.h"

#include <stdlib.h>
#include <string.h>

#include "cursor.h"

/* The signatures, as little-endian numbers: "MZ", "PE\0\0" and "RSDS". */
enum { DOS_MAGIC = 0x5a4d, PE_MAGIC = 0x4550, CODEVIEW_MAGIC = 0x53445352 };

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
    reader->block = malloc((size_t)size + 1);
    if (!reader->block || fread(reader->block, 1, size, reader->file) != size)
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
static const char *read_codeview(struct pe_debug *debug, struct cursor entry, struct cursor data)
{
    if (debug->symbols == PE_PORTABLE_PDB)
        return NULL;
    uint32_t magic = cursor_number(&data, 4);
    struct cursor guid = cursor_take(&data, GUID_SIZE);
    cursor_take(&data, 4); /* the age */
    if (data.failed || magic != CODEVIEW_MAGIC || !memchr(data.at, '\0', data.left))
        return "its reference to a PDB is damaged";

    /* The assembly may have been built on Windows. */
    const char *path = (const char *)data.at, *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    snprintf(debug->pdb_name, sizeof debug->pdb_name, "%s", name);
    memcpy(debug->pdb_id, guid.at, GUID_SIZE);
    memcpy(debug->pdb_id + GUID_SIZE, entry.at + ENTRY_STAMP, PDB_ID_SIZE - GUID_SIZE);
    bool is_portable = cursor_number_at(entry, ENTRY_VERSION, 2) == VERSION_PORTABLE;
    debug->symbols = is_portable ? PE_PORTABLE_PDB : PE_WINDOWS_PDB;
    return NULL;
}

static const char *read_entry(struct pe_debug *debug, struct reader *reader, uint64_t offset)
{
    struct cursor block = read_block(reader, offset, ENTRY_SIZE);
    if (block.failed)
        return "its debug directory is cut off";
    uint8_t copy[ENTRY_SIZE];
    struct cursor entry = {.at = memcpy(copy, block.at, sizeof copy), .left = sizeof copy};
    uint32_t type = cursor_number_at(entry, ENTRY_TYPE, 4);
    uint32_t start = cursor_number_at(entry, ENTRY_DATA, 4),
             size = cursor_number_at(entry, ENTRY_DATA_SIZE, 4);
    if (type == TYPE_CODEVIEW)
        return read_codeview(debug, entry, read_block(reader, start, size));
    if (type != TYPE_EMBEDDED || debug->embedded_size)
        return NULL;
    if (size == 0 || (uint64_t)start + size > reader->size)
        return "its embedded PDB is cut off";
    debug->embedded_offset = start;
    debug->embedded_size = size;
    return NULL;
}

static const char *read_file(struct pe_debug *debug, struct reader *reader)
{
    struct cursor dos = read_block(reader, 0, DOS_SIZE);
    if (cursor_number_at(dos, 0, 2) != DOS_MAGIC)
        return NULL;
    debug->symbols = PE_WITHOUT_PDB;
    uint64_t start = cursor_number_at(dos, DOS_PE_START, 4);
    struct cursor header = read_block(reader, start, PE_SIZE);
    if (cursor_number_at(header, 0, 4) != PE_MAGIC)
        return "its PE header is damaged";

    uint32_t optional_size = cursor_number_at(header, PE_OPTIONAL_SIZE, 2);
    uint32_t sections_size = cursor_number_at(header, PE_SECTION_COUNT, 2) * SECTION_SIZE;
    struct cursor sections = read_block(reader, start + PE_SIZE, optional_size + sections_size);
    struct cursor optional = cursor_take(&sections, optional_size);
    bool is_64_bit = cursor_number_at(optional, 0, 2) == OPTIONAL_64_BIT;
    struct cursor place = cursor_from(optional, is_64_bit ? OPTIONAL_DEBUG_64_BIT : OPTIONAL_DEBUG_32_BIT);
    uint32_t address = cursor_number(&place, 4), count = cursor_number(&place, 4) / ENTRY_SIZE;
    if (place.failed)
        return "its PE header is cut off";

    uint64_t directory = 0;
    if (count && (count > MAX_ENTRIES || !find_in_file(sections, address, &directory)))
        return "the place of its debug directory is damaged";
    const char *fault = NULL;
    for (uint64_t i = 0; i < count && !fault; i++)
        fault = read_entry(debug, reader, directory + i * ENTRY_SIZE);
    return fault;
}

const char *pe_read_debug(struct pe_debug *debug, FILE *file, uint64_t size)
{
    *debug = (struct pe_debug){.symbols = PE_NOT_AN_ASSEMBLY};
    struct reader reader = {.file = file, .size = size};
    const char *fault = read_file(debug, &reader);
    free(reader.block);
    return fault;
}
