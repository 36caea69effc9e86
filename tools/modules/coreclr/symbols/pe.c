#include "pe.h"

#include <stdlib.h>
#include <string.h>

/* The signatures, as little-endian numbers: "MZ", "PE\0\0" and "RSDS". */
enum { DOS_MAGIC = 0x5a4d, PE_MAGIC = 0x4550, CODEVIEW_MAGIC = 0x53445352 };

/* The sizes of the structures, each followed by the offsets of its fields. */
enum { DOS_SIZE = 64, DOS_PE_START = 60 };
enum { PE_SIZE = 24, PE_MACHINE = 4, PE_SECTION_COUNT = 6, PE_OPTIONAL_SIZE = 20 };
enum { SECTION_SIZE = 40, SECTION_ADDRESS = 12, SECTION_DATA_SIZE = 16, SECTION_DATA = 20 };
enum {
    ENTRY_SIZE = 28,
    ENTRY_STAMP = 4,
    ENTRY_VERSION = 10,
    ENTRY_TYPE = 12,
    ENTRY_DATA_SIZE = 16,
    ENTRY_DATA = 24
};

/* The optional header starts with its kind, which decides where it lists the directories. */
enum { OPTIONAL_64_BIT = 0x20b, DIRECTORIES_32_BIT = 96, DIRECTORIES_64_BIT = 112, DIRECTORY_SIZE = 8 };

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

/* The size of the PE header with the optional header and the sections, which follow it. */
static uint32_t size_of_headers(struct cursor header)
{
    return PE_SIZE + cursor_number_at(header, PE_OPTIONAL_SIZE, 2) +
           cursor_number_at(header, PE_SECTION_COUNT, 2) * SECTION_SIZE;
}

static struct pe_headers split_headers(struct cursor bytes)
{
    struct cursor sections = cursor_take(&bytes, size_of_headers(bytes));
    struct cursor header = cursor_take(&sections, PE_SIZE);
    struct cursor optional = cursor_take(&sections, cursor_number_at(header, PE_OPTIONAL_SIZE, 2));
    bool is_64_bit = cursor_number_at(optional, 0, 2) == OPTIONAL_64_BIT;
    return (struct pe_headers){
        .machine = cursor_number_at(header, PE_MACHINE, 2),
        .directories = cursor_from(optional, is_64_bit ? DIRECTORIES_64_BIT : DIRECTORIES_32_BIT),
        .sections = sections,
    };
}

struct pe_headers pe_read_headers(struct cursor file)
{
    struct cursor header = cursor_from(file, cursor_number_at(file, DOS_PE_START, 4));
    if (cursor_number_at(file, 0, 2) != DOS_MAGIC || cursor_number_at(header, 0, 4) != PE_MAGIC)
        return (struct pe_headers){0};
    return split_headers(header);
}

struct cursor pe_directory(const struct pe_headers *headers, enum pe_directory directory)
{
    return cursor_from(headers->directories, (uint64_t)directory * DIRECTORY_SIZE);
}

/* `from` and `to` are the fields in which a section gives its start in the two ways. */
static bool translate(struct cursor sections, unsigned from, unsigned to, uint64_t place, uint64_t *result)
{
    while (sections.left) {
        struct cursor section = cursor_take(&sections, SECTION_SIZE);
        uint32_t start = cursor_number_at(section, from, 4);
        if (place >= start && place - start < cursor_number_at(section, SECTION_DATA_SIZE, 4)) {
            *result = cursor_number_at(section, to, 4) + (place - start);
            return true;
        }
    }
    return false;
}

bool pe_find_in_file(const struct pe_headers *headers, uint32_t address, uint64_t *offset)
{
    return translate(headers->sections, SECTION_ADDRESS, SECTION_DATA, address, offset);
}

bool pe_find_in_image(const struct pe_headers *headers, uint64_t offset, uint32_t *address)
{
    uint64_t found = 0;
    bool is_found = translate(headers->sections, SECTION_DATA, SECTION_ADDRESS, offset, &found);
    *address = (uint32_t)found;
    return is_found && found <= UINT32_MAX;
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

    struct pe_headers headers = split_headers(read_block(reader, start, size_of_headers(header)));
    struct cursor place = pe_directory(&headers, PE_DEBUG_DIRECTORY);
    uint32_t address = cursor_number(&place, 4), count = cursor_number(&place, 4) / ENTRY_SIZE;
    if (place.failed)
        return "its PE header is cut off";

    uint64_t directory = 0;
    if (count && (count > MAX_ENTRIES || !pe_find_in_file(&headers, address, &directory)))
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
