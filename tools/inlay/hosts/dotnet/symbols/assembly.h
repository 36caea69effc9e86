/* An assembly's file, with the way from its headers to its metadata. */
#ifndef INLAY_HOSTS_DOTNET_SYMBOLS_ASSEMBLY_H
#define INLAY_HOSTS_DOTNET_SYMBOLS_ASSEMBLY_H

#include "hosts/dotnet/symbols/metadata.h"

struct assembly {
    struct cursor file;
    bool is_mapped;
    struct pe_headers headers;
    struct cursor native_header; /* of its precompiled code; empty if it has none */
    struct metadata metadata;
};

/* Maps the file. Returns NULL if it cannot be read, is no assembly, or is damaged. */
struct assembly *assembly_open(const char *path);

/* The same for bytes, which must outlive the result. */
struct assembly *assembly_read(const uint8_t *bytes, size_t size);

/* Accepts NULL. */
void assembly_free(struct assembly *assembly);

/* The bytes at an address of the loaded image. The cursor has failed if the file does not have them all. */
struct cursor assembly_bytes(const struct assembly *assembly, uint32_t address, uint32_t size);

/* The same for the address and the size that `place` starts with, as headers give them. */
struct cursor assembly_follow(const struct assembly *assembly, struct cursor place);

#endif
