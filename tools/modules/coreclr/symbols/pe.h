/*
 * The headers of an assembly's file, which is in the PE format, and what its debug directory says about its
 * PDB. Both the module and the command read it.
 */
#ifndef INLAY_CORECLR_SYMBOLS_PE_H
#define INLAY_CORECLR_SYMBOLS_PE_H

#include <stdint.h>
#include <stdio.h>

#include "cursor.h"

enum pe_directory { PE_DEBUG_DIRECTORY = 6, PE_CLI_DIRECTORY = 14 };

/* It points into the bytes that it was read from. */
struct pe_headers {
    uint32_t machine;
    struct cursor directories, sections;
};

/* Takes the bytes of a whole file. If that is no PE file, it has no directories and no sections. */
struct pe_headers pe_read_headers(struct cursor file);

/* A directory's address and size, of four bytes each. */
struct cursor pe_directory(const struct pe_headers *headers, enum pe_directory directory);

/* Turns an address in the loaded image into an offset in the file. Returns false if no section has it. */
bool pe_find_in_file(const struct pe_headers *headers, uint32_t address, uint64_t *offset);

/* The reverse. */
bool pe_find_in_image(const struct pe_headers *headers, uint64_t offset, uint32_t *address);

enum { PDB_ID_SIZE = 20, PDB_NAME_SIZE = 256 };

enum pe_symbols {
    PE_NOT_AN_ASSEMBLY,
    PE_WITHOUT_PDB,
    PE_WINDOWS_PDB, /* the older format, which is not read */
    PE_PORTABLE_PDB
};

struct pe_debug {
    uint32_t symbols;             /* an enum pe_symbols */
    uint8_t pdb_id[PDB_ID_SIZE];  /* of a portable PDB */
    char pdb_name[PDB_NAME_SIZE]; /* without its folder */
    /* Where the file has the PDB itself, compressed. The size is 0 if it does not. */
    uint32_t embedded_offset, embedded_size;
};

/* Reads only the parts that it needs, of a file of `size` bytes. Returns NULL, or what is wrong with it. */
const char *pe_read_debug(struct pe_debug *debug, FILE *file, uint64_t size);

#endif
